"""Rolling sectors, systems, jump networks and seas, and editing what was rolled."""
