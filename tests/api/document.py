"""Checks what we send against the OpenAPI document."""

import re
from functools import cache

import jsonschema_rs

UNLISTED = re.compile(r"/api/v1/docs.*")


class Document:
    def __init__(self, document):
        self.document, self.validator = document, cache(self._validator)

    def _validator(self, name):
        schema = {"$ref": f"#/components/schemas/{name}", "components": self.document["components"]}
        return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)

    def validate(self, name, value):
        self.validator(name).validate(value)

    def check(self, answer):
        """Its status, its headers, its media type and its JSON."""
        path, method = answer.request.path, answer.request.method.lower()
        if UNLISTED.fullmatch(path):
            return
        paths = self.document["paths"]
        (operation,) = [item[method] for each, item in paths.items() if re.fullmatch(_pattern(each), path)]
        described = operation["responses"][str(answer.status_code)]
        if "$ref" in described:
            described = self.document["components"]["responses"][_name(described)]
        assert all(
            name in answer.headers for name, each in described.get("headers", {}).items() if each.get("required")
        )
        if not answer.data:
            assert "content" not in described
            return
        schema = described["content"][answer.mimetype]["schema"]
        if "$ref" in schema:
            self.validate(_name(schema), answer.json)
        if answer.status_code >= 400:
            self.validate("ProblemCode", answer.json["code"])


def _pattern(path):
    return re.sub(r"\{\w+\}", "[^/]+", path)


def _name(reference):
    return reference["$ref"].rpartition("/")[2]
