language: javascript
imports: ['@modelcontextprotocol']
manifests: {package.json: '"@modelcontextprotocol/'}
router_names: '(?i)\w*(?:server|mcp)'
routers:
  - call: [McpServer, Server]
    type: [McpServer, Server]
surfaces:
  - kind: tool
    call: [tool, registerTool, prompt, registerPrompt, resource, registerResource]
    on_router: true
    path: 0
    handler: -1
  - kind: tool
    entry: inputSchema
    where: {name: .}
    nests: true
    path: name
examples:
  - files:
      server.ts: |
        import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

        const server = new McpServer({ name: "shop" });
        async function refund() {}
        server.tool("find_order", {}, async () => ({}));
        server.registerTool("refund_order", { inputSchema: {} }, refund);
    surfaces:
      - tool find_order
      - tool refund_order -> refund
