"""What a user can do. Each function is one action, shared by the app and the command line."""
