"""`gov lesson`: records corrections, counts their repeats and promotes them."""
