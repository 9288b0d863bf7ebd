"""What pydantic asks of a class. Only pydantic calls this, so it is no dependency."""

from typing import Any


class WorksWithPydantic:
    """Validates by ``from_data``'s reader, and serializes as ``to_data`` does.

    Your own house rules go in the validation context, as ``{"house_rules": [...]}``.
    """

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> dict[str, Any]:
        from quickquash.serialization import codec
        from quickquash.serialization import registry as known

        def validate(data: object, info: Any) -> object:
            if isinstance(data, cls):
                return data
            given = info.context if isinstance(info.context, dict) else {}
            hooks, house_rules = given.get("hooks", ()), given.get("house_rules", ())
            with known.knowing(hooks, house_rules, with_stand_ins=True):
                return codec.read(data, cls, cls.__name__)

        return {
            "type": "function-plain",
            "function": {"type": "with-info", "function": validate},
            "serialization": {"type": "function-plain", "function": codec.write},
        }

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: object, handler: object) -> dict[str, Any]:
        from quickquash.engine.data.schema import SchemaWriter
        from quickquash.serialization import registry as known

        return SchemaWriter(known.rule_classes().values()).spell_out(cls)
