(class_declaration) @container
(protocol_declaration name: (type_identifier) @name) @type
(typealias_declaration) @alias
[(function_declaration) (init_declaration) (deinit_declaration) (subscript_declaration)] @routine
(property_declaration) @property
(protocol_function_declaration name: (simple_identifier) @member)
(inheritance_specifier) @base
(import_declaration) @import
(source_file (call_expression) @runs)

(value_argument_label (simple_identifier) @skip)
(parameter (simple_identifier) @skip)
[(simple_identifier) (type_identifier)] @reference
(interpolated_expression) @interpolation
(line_str_text) @string
[(comment) (multiline_comment)] @comment
