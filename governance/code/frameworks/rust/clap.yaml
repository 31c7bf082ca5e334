language: rust
imports: [clap]
manifests: {Cargo.toml: '\bclap\b'}
# Commands that are derived from an enum's variants.
reader: clap
mounts:
  - call: [subcommand, subcommands]
    on_router: true
    children: 0
surfaces:
  - kind: command
    call: [Command.new, SubCommand.with_name]
    in_mount: true
    nests: true
    path: 0
routers:
  - call: Command.new
    where: {subcommand: .}
    path: 0
examples:
  - files:
      src/main.rs: |
        use clap::{Parser, Subcommand};

        #[derive(Parser)]
        #[command(name = "shop")]
        struct Cli {
            #[command(subcommand)]
            command: Commands,
        }

        #[derive(Subcommand)]
        enum Commands {
            #[command(subcommand)]
            Orders(Orders),
            #[command(name = "dump")]
            Export { path: String },
        }

        #[derive(Subcommand)]
        enum Orders { CloseOld }

        fn export(path: String) {}

        fn main() {
            match Cli::parse().command {
                Commands::Export { path } => export(path),
                Commands::Orders(_) => {}
            }
        }
    surfaces:
      - command shop dump -> export
      - command shop orders close-old
  - files:
      src/main.rs: |
        use clap::Command;

        fn export() {}

        fn main() {
            let matches = Command::new("shop").subcommand(Command::new("export").about("Export")).get_matches();
            std::process::Command::new("git").status();
            match matches.subcommand() {
                Some(("export", _)) => export(),
                _ => {}
            }
        }
    surfaces: [command shop export -> export]
