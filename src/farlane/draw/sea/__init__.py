"""The Æther sea, in the manner of an old sea chart."""
