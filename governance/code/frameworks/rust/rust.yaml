language: rust
surfaces:
  - kind: program
    definition: main
    files: [main.rs, '**/bin/*.rs']
    default_path: '{file}'
support:
  - files: [build.rs]
    exports: main
examples:
  - files:
      src/bin/export.rs: fn main() {}
      build.rs: fn main() {}
    surfaces: [program src/bin/export.rs -> main]
    support: [main]
