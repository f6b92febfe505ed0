"""Find anything in a campaign, and what mentions a thing."""
