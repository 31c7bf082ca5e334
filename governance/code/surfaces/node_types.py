"""What the grammars call the few kinds of syntax that registrations are made of."""

from typing import NamedTuple

TEXT, NAME, MEMBER, CALL, LIST, MAP, FUNCTION, SUM, OTHER = (
    "text",
    "name",
    "member",
    "call",
    "list",
    "map",
    "function",
    "sum",
    "other",
)
#: Wrappers that only hold an expression: as their first child, or as their last.
FIRST_CHILD, LAST_CHILD = "first child", "last child"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SHARED = {
    TEXT: """string template_string interpreted_string_literal raw_string_literal string_literal encapsed_string
        verbatim_string_literal interpolated_string_expression simple_symbol hash_key_symbol bare_symbol bare_string
        delimited_symbol regex""",
    NAME: """identifier property_identifier shorthand_property_identifier field_identifier type_identifier this self
        package_identifier constant name variable_name import crate super private_property_identifier""",
    MEMBER: """member_expression selector_expression qualified_type field_expression scoped_identifier field_access
        scoped_type_identifier nested_type_identifier method_reference navigation_expression scope_resolution
        member_access_expression class_constant_access_expression qualified_name""",
    CALL: """call call_expression new_expression composite_literal macro_invocation method_invocation annotation
        marker_annotation object_creation_expression constructor_invocation invocation_expression attribute
        member_call_expression scoped_call_expression function_call_expression jsx_element jsx_self_closing_element""",
    LIST: """list tuple set array element_value_array_initializer collection_literal symbol_array string_array
        initializer_expression collection_expression array_expression literal_value array_creation_expression""",
    MAP: "dictionary object hash",
    FUNCTION: """lambda arrow_function function_expression method_definition func_literal closure_expression
        lambda_expression lambda_literal anonymous_function do_block function_definition function_declaration
        method_declaration function_item constructor_declaration local_function_statement""",
    SUM: "binary_operator binary_expression additive_expression concatenated_string",
    FIRST_CHILD: """parenthesized_expression as_expression satisfies_expression non_null_expression await_expression
        await try_expression generic_type generic_function generic_name user_type expression_list named_type
        optional_type nullable_type""",
    LAST_CHILD: """reference_expression unary_expression literal_element jsx_expression list_splat spread_element
        variadic_argument type type_annotation pointer_type reference_type argument value_argument attribute_argument
        decorator attribute_item annotated_lambda array_element_initializer implicit_array_creation_expression
        expression_element collection_element""",
}
_KINDS = {node_type: kind for kind, node_types in _SHARED.items() for node_type in node_types.split()}

ARGUMENT_LISTS = _words(
    """arguments argument_list annotation_argument_list attribute_argument_list value_arguments token_tree
    literal_value"""
)
#: Children of a call that are neither its callee nor its arguments.
CALL_EXTRAS = _words("type_arguments optional_chain do_block block annotated_lambda class_body initializer_expression")
#: A key and a value, if they have two children.
PAIRS = _words(
    """pair keyword_argument keyed_element element_value_pair jsx_attribute array_element_initializer argument
    value_argument attribute_argument assignment_expression"""
)
INTERPOLATIONS = _words("interpolation template_substitution")
DECORATORS = _words("decorator attribute_item annotation marker_annotation attribute_list attribute_group")
PARAMETER_LISTS = _words(
    "parameters formal_parameters parameter_list closure_parameters lambda_parameters function_value_parameters"
)
PARAMETERS = _words(
    """typed_parameter default_parameter typed_default_parameter required_parameter optional_parameter parameter
    parameter_declaration formal_parameter simple_parameter"""
)
FIELDS = _words("public_field_definition field_definition field_declaration property_element")
ASSIGNMENTS = _words(
    """assignment augmented_assignment variable_declarator assignment_expression short_var_declaration var_spec
    assignment_statement const_spec let_declaration const_item static_item property_declaration const_element"""
)


class NodeTypes(NamedTuple):
    kinds: dict[str, str]
    #: Apart from functions, what a variable is local to.
    blocks: frozenset[str] = _words("block statement_block")


_DEFAULT = NodeTypes(_KINDS)
_BY_LANGUAGE = {
    "python": NodeTypes(_KINDS | {"attribute": MEMBER}, blocks=frozenset()),
    "kotlin": NodeTypes(_KINDS | {"annotation": LAST_CHILD}),
    "ruby": NodeTypes(_KINDS | {"block": FUNCTION}),
    "php": NodeTypes(_KINDS | {"qualified_name": NAME}),
}


def node_types(language: str) -> NodeTypes:
    return _BY_LANGUAGE.get(language, _DEFAULT)
