"""JSON Schema for structs.

msgspec's own describes what it would decode, under bare class names. This describes what is encoded, in which
a field with a default is always there, and names each ruleset's types after the ruleset.
"""

import inspect
import re
from collections.abc import Mapping
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect as mi

from domain.kernel import Note

Json = dict[str, Any]
PLAIN: dict[type[mi.Type], Json] = {
    mi.AnyType: {},
    mi.RawType: {},
    mi.NoneType: {"type": "null"},
    mi.BoolType: {"type": "boolean"},
    mi.IntType: {"type": "integer"},
    mi.FloatType: {"type": "number"},
    mi.StrType: {"type": "string"},
    mi.BytesType: {"type": "string", "contentEncoding": "base64"},
    mi.DateTimeType: {"type": "string", "format": "date-time"},
    mi.DateType: {"type": "string", "format": "date"},
    mi.TimeType: {"type": "string"},
    mi.TimeDeltaType: {"type": "string", "format": "duration"},
}
BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum", "pattern": "pattern"}
JSON_TYPES = {str: "string", int: "integer", bool: "boolean"}
Record = mi.StructType | mi.DataclassType | mi.TypedDictType | mi.NamedTupleType


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def camel(words: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", words))


def about(declared: object) -> Json:
    """A class's own docstring, as a description."""
    written = vars(get_origin(declared) or declared).get("__doc__")
    return {"description": inspect.cleandoc(written)} if written else {}


def constant(value: str | int) -> Json:
    return {"type": JSON_TYPES[type(value)], "const": value}


class Types:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self.prefixes = prefixes
        """For a package, what the names of its types begin with."""
        self.components: dict[str, Json] = {}
        self._names: dict[object, str] = {}

    def add(self, name: str, schema: Json) -> Json:
        if self.components.setdefault(name, schema) != schema:
            raise TypeError(f"two schemas are named {name}")
        return ref(name)

    def given(self, kind: Any, name: str | None = None) -> Json:
        """The schema of what we send."""
        if name:
            self._names.setdefault(kind, name)
        return self._schema(mi.type_info(kind), False)

    def taken(self, kind: Any) -> Json:
        """The schema of what we accept, all in one piece."""
        return self._schema(mi.type_info(kind), True)

    def _schema(self, kind: mi.Type, taking: bool) -> Json:
        match kind:
            case mi.Metadata():
                return self._schema(kind.type, taking) | (kind.extra_json_schema or {})
            case mi.UnionType():
                return {"anyOf": [self._schema(each, taking) for each in kind.types]}
            case mi.LiteralType():
                return _enum(list(kind.values))
            case mi.EnumType():
                return _enum([member.value for member in kind.cls])
            case mi.CustomType():
                return {"type": "string"} if kind.cls is Note else {}
            case mi.CollectionType():
                return {"type": "array", "items": self._schema(kind.item_type, taking)}
            case mi.TupleType():
                return _row([self._schema(each, taking) for each in kind.item_types])
            case mi.DictType():
                return {"type": "object", "additionalProperties": self._schema(kind.value_type, taking) or True}
            case mi.StructType() | mi.DataclassType() | mi.TypedDictType() | mi.NamedTupleType():
                return self._record(kind, True) if taking else self._component(kind)
        bounds = {word: bound for key, word in BOUNDS.items() if (bound := getattr(kind, key, None)) is not None}
        return PLAIN[type(kind)] | (bounds if taking else {})

    def _component(self, kind: Record) -> Json:
        name = self._names.setdefault(kind.cls, self._name(kind.cls))
        if name not in self.components:
            # Held first, for a type that contains itself.
            self.components[name] = {}
            self.components[name].update(self._record(kind, False))
        return ref(name)

    def _name(self, declared: Any) -> str:
        if declared in self._names:
            return self._names[declared]
        if origin := get_origin(declared):
            name = "".join(self._name(each) for each in get_args(declared)) + origin.__name__
        else:
            module = f"{declared.__module__}."
            prefix = next((word for package, word in self.prefixes.items() if module.startswith(f"{package}.")), "")
            name = prefix + declared.__name__.removeprefix(prefix)
            if name in self.components or name in self._names.values():
                name = prefix + camel(declared.__module__.rpartition(".")[2]) + declared.__name__
        self._names[declared] = name
        return str(name)

    def _record(self, kind: Record, taking: bool) -> Json:
        properties = {field.encode_name: self._schema(field.type, taking) for field in kind.fields}
        if isinstance(kind, mi.NamedTupleType):
            return _row(list(properties.values()))
        struct = kind if isinstance(kind, mi.StructType) else None
        tag = {struct.tag_field: constant(struct.tag)} if struct and struct.tag_field and struct.tag is not None else {}
        if struct and struct.array_like:
            return _row([*tag.values(), *properties.values()])
        cls: Any = get_origin(kind.cls) or kind.cls
        sparse = taking or (struct and cls.__struct_config__.omit_defaults)
        required = [field.encode_name for field in kind.fields if field.required or (not sparse and _defaulted(field))]
        schema = {"type": "object", **about(cls), "properties": tag | properties}
        if tag or required:
            schema["required"] = [*tag, *required]
        if taking:
            schema["additionalProperties"] = False
            for field in kind.fields:
                if field.default is not msgspec.NODEFAULT:
                    properties[field.encode_name]["examples"] = [msgspec.to_builtins(field.default)]
        return schema


def _defaulted(field: mi.Field) -> bool:
    """One whose default is UNSET has neither."""
    return field.default is not msgspec.NODEFAULT or field.default_factory is not msgspec.NODEFAULT


def _enum(values: list[Any]) -> Json:
    kinds = {JSON_TYPES.get(type(value), "null") for value in values}
    if len(kinds) > 1:
        return {"anyOf": [_enum([v for v in values if JSON_TYPES.get(type(v), "null") == k]) for k in sorted(kinds)]}
    if kinds == {"null"}:
        return {"type": "null"}
    return {"type": kinds.pop(), "enum": values}


def _row(items: list[Json]) -> Json:
    same = all(item == items[0] for item in items)
    shape = {"items": items[0] if items else {}} if same else {"prefixItems": items}
    return {"type": "array", **shape, "minItems": len(items), "maxItems": len(items)}
