"""Markets, deals, customs and freight."""
