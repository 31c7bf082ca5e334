"""The entry points that coding agents use: hooks, the MCP server, and what wires and checks them."""
