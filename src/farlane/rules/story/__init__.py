"""Events, triggers, rivals and rumours."""
