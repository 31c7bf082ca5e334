language: go
imports: [github.com/spf13/cobra]
manifests: {go.mod: spf13/cobra}
routers:
  - call: Command
    type: Command
    path: Use
    rename: [{from: '(?s)\s.*'}]
mounts:
  - call: AddCommand
    on_router: true
    children: '*'
surfaces:
  - kind: command
    call: Command
    handler: [RunE, Run]
examples:
  - files:
      cmd/root.go: |
        package cmd

        import "github.com/spf13/cobra"

        var root = &cobra.Command{Use: "shop"}

        func init() {
        	orders := &cobra.Command{Use: "orders"}
        	orders.AddCommand(newClose())
        	root.AddCommand(orders, version)
        }
      cmd/commands.go: |
        package cmd

        import "github.com/spf13/cobra"

        var version = &cobra.Command{Use: "version", Run: func(*cobra.Command, []string) {}}

        func closeOrder(*cobra.Command, []string) error { return nil }

        func newClose() *cobra.Command {
        	command := &cobra.Command{Use: "close ID"}
        	command.RunE = closeOrder
        	return command
        }
    surfaces:
      - command shop version
      - command shop orders close -> closeOrder
