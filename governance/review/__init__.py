"""`gov review`: what a branch did to the intent."""
