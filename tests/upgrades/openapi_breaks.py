"""Finds what would break a client between two OpenAPI documents.

Clients tolerate new fields, values and variants in what we give, so additions pass. What we take may only widen.
"""

GIVEN, TAKEN = "given", "taken"
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
UNREFERENCED = ("ProblemCode",)
"""Schemas that clients depend on, though no operation names them."""


def breaks(old, new):
    """A sentence for each."""
    return list(dict.fromkeys(Comparison(old, new).document()))


class Comparison:
    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, set()

    def document(self):
        for section, (asks, answers) in {"paths": (TAKEN, GIVEN), "webhooks": (GIVEN, TAKEN)}.items():
            for path, methods in self.old.get(section, {}).items():
                for method, old in methods.items():
                    where, new = f"{method.upper()} {path}", self.new.get(section, {}).get(path, {}).get(method)
                    yield from self.operation(where, old, new, asks, answers) if new else [f"{where} was removed"]
        for name in UNREFERENCED:
            old, new = (each["components"]["schemas"].get(name) for each in (self.old, self.new))
            yield from self.schema(name, old, new, GIVEN) if new else [f"{name} was removed"]

    def operation(self, where, old, new, asks, answers):
        if old["operationId"] != new["operationId"]:
            yield f"{where} was renamed from {old['operationId']} to {new['operationId']}"
        if new.get("security") and any(way not in new["security"] for way in old.get("security") or [{}]):
            yield f"{where} needs other credentials"
        yield from self.fields(where, _parameters(old), _parameters(new), asks)
        was, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield f"{where}: a body is newly required"
        yield from self.content(f"{where} body", was, now, asks)
        for status, response in old["responses"].items():
            if status in new["responses"]:
                was, now = _resolved(self.old, response), _resolved(self.new, new["responses"][status])
                yield from self.content(f"{where} {status}", was, now, answers)
                for header in sorted(was.get("headers", {}).keys() - now.get("headers", {}).keys()):
                    yield f"{where} {status}: the header {header} was removed"
            else:
                yield f"{where}: the status {status} was removed"

    def content(self, where, old, new, way):
        for media, described in old.get("content", {}).items():
            if media in new.get("content", {}):
                yield from self.schema(where, described["schema"], new["content"][media]["schema"], way)
            else:
                yield f"{where}: {media} was removed"

    def schema(self, where, old, new, way):
        """A break in a named schema is told once, under its name."""
        if "$ref" in old:
            where, pair = _name(old), (old["$ref"], str(new), way)
            if pair in self.compared:
                return
            self.compared.add(pair)
        were, are = _variants(self.old, old), _variants(self.new, new)
        old_types, new_types = ({variant.get("type", "anything") for _, variant in each} for each in (were, are))
        if "anything" in (old_types if way == GIVEN else new_types):
            return
        if old_types - new_types or (way == GIVEN and new_types - old_types):
            yield f"{where} changed from {' or '.join(sorted(old_types))} to {' or '.join(sorted(new_types))}"
            return
        for name, variant in were:
            rivals = [each for each in were if each[1]["type"] == variant["type"]]
            alike = [each for each in are if each[1].get("type") == variant["type"]]
            if name and (len(rivals) > 1 or name in dict(alike)):
                # One command or event could pass for another, so they are told apart by name.
                alike = [each for each in alike if each[0] == name]
            found = [list(self.variant(name or where, variant, other, way)) for _, other in alike]
            yield from min(found, key=len, default=[f"{where}: {name} was removed"])

    def variant(self, where, old, new, way):
        was, now = _values(old), _values(new)
        if now is not None:
            yield from (f"{where}: the value {value!r} was removed" for value in was or () if value not in now)
        if old.get("format") != new.get("format") and (
            (way == GIVEN and "format" in old) or (way == TAKEN and "format" in new)
        ):
            yield f"{where} changed its format"
        if way == TAKEN:
            yield from (f"{where} is narrower: {rule}" for rule in _narrowed(old, new))
        yield from self.fields(where, old, new, way)
        for part in ("items", "additionalProperties"):
            inner = [each.get(part, True) for each in (old, new)]
            if False not in inner and inner != [True, True]:
                yield from self.schema(f"{where}[]", *({} if each is True else each for each in inner), way)
        rows = old.get("prefixItems", []), new.get("prefixItems", [])
        if len(rows[0]) != len(rows[1]):
            yield f"{where} changed its length"
        for place, pair in enumerate(zip(*rows, strict=False)):
            yield from self.schema(f"{where}[{place}]", *pair, way)

    def fields(self, where, old, new, way):
        present, (was, now) = new.get("properties", {}), (set(each.get("required", ())) for each in (old, new))
        for name, schema in old.get("properties", {}).items():
            if name not in present:
                yield f"{where}.{name} was removed"
                continue
            if way == GIVEN and name in was - now:
                yield f"{where}.{name} may now be absent"
            yield from self.schema(f"{where}.{name}", schema, present[name], way)
        if way == TAKEN:
            yield from (f"{where}.{name} is newly required" for name in sorted(now - was))


def _name(reference):
    return reference["$ref"].rpartition("/")[2]


def _resolved(document, node):
    if "$ref" not in node:
        return node
    return _resolved(document, document["components"][node["$ref"].split("/")[2]][_name(node)])


def _variants(document, schema):
    """Each form that a value may take, with its name if it has one."""
    name, schema = "$ref" in schema and _name(schema), _resolved(document, schema)
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        return [variant for branch in branches for variant in _variants(document, branch)]
    if isinstance(schema.get("type"), list):
        return [(name, {**schema, "type": each}) for each in schema["type"]]
    return [(name, schema)]


def _parameters(operation):
    """As the schema of one object."""
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", ())}
    required = [name for name, each in named.items() if each.get("required")]
    return {"properties": {name: each["schema"] for name, each in named.items()}, "required": required}


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _narrowed(old, new):
    yield from (rule for rule in FLOORS if rule in new and (rule not in old or new[rule] > old[rule]))
    yield from (rule for rule in CEILINGS if rule in new and (rule not in old or new[rule] < old[rule]))
    if "pattern" in new and new["pattern"] != old.get("pattern"):
        yield "pattern"
    if _values(old) is None and _values(new) is not None:
        yield "enum"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"
