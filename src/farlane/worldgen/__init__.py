"""Rolling charts: sectors and their systems, jump networks and seas."""
