"""Ship fights: a pure step function, and the steps that play it in a campaign."""
