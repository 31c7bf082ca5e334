"""Names that no Python code can spell, by which a file's facts tell the resolver something."""

#: Stands for the import system's root, so that `import a.b` binds `a` to the member `a` of it.
TOP = "/"
#: Opens the use of a script by its path.
SCRIPT = "<script>"
#: Opens the use of an ORM's model by its name, which an app's label may precede.
MODEL = "<model>"
#: Opens a variable that says of a unit that it dispatches to registered functions.
DISPATCHES = "<dispatches>"
