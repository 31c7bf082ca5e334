language: python
imports: [mcp, fastmcp]
manifests:
  pyproject.toml: &mcp '(?i)\b(?:fast)?mcp\b'
  requirements*.txt: *mcp
router_names: '\w*(?:mcp|server)'
routers:
  - call: [FastMCP, MCPServer, Server]
    type: [FastMCP, MCPServer]
surfaces:
  - kind: tool
    decorator: [tool, prompt, resource]
    call: add_tool
    on_router: true
    path: [name]
    default_path: '{name}'
    handler: [0, fn]
  - kind: tool
    call: Tool
    nests: true
    path: name
support:
  - decorator: [list_tools, call_tool]
    on_router: true
examples:
  - files:
      server.py: |
        from mcp.server.fastmcp import FastMCP

        mcp = FastMCP("shop")

        @mcp.tool()
        def find_order(id): ...

        def refund(id): ...
        mcp.add_tool(refund, name="refund_order")
      plain.py: |
        from mcp.server import Server
        from mcp.types import Tool

        server = Server("shop")

        @server.list_tools()
        async def tools():
            return [Tool(name="stock")]
    surfaces:
      - tool find_order -> find_order
      - tool refund_order -> refund
      - tool stock
    support: [tools]
