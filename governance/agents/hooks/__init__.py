"""What `gov hook` does about each event, in no agent's dialect."""
