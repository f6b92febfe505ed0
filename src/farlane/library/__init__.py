"""The Python library, which the command line and the app are built on."""
