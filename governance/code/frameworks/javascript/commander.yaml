language: javascript
imports: [commander, '@commander-js/extra-typings']
manifests: {package.json: '"commander"\s*:'}
router_names: '(?i)\w*(?:program|cli|command|cmd)'
facades: [program, commander]
routers:
  - type: Command
mounts:
  - call: addCommand
    on_router: true
    children: 0
surfaces:
  - kind: command
    call: [Command, createCommand]
    nests: true
    path: [0, name.0]
    handler: action.0
  - kind: command
    call: command
    on_router: true
    nests: true
    path: 0
    rename: [{from: ' .*'}]
    handler: action.0
examples:
  - files:
      cli.ts: |
        import { Command } from "commander";
        import { exportCommand } from "./export";

        function close(id) {}

        const program = new Command();
        program.name("shop");
        const orders = program.command("orders");
        orders.command("close <id>").description("Close an order").action(close);
        program
          .command("version")
          .action(() => console.log(1));
        program.addCommand(exportCommand());
      export.ts: |
        import { Command } from "commander";

        export function exportCommand() {
          return new Command("export").action(async () => {});
        }
    surfaces:
      - command shop orders close -> close
      - command shop version
      - command shop export
