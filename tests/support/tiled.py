"""Editing a Tiled map without Tiled."""

import json

import ropewright as rw


class Map:
    """A level's export, edited as Tiled would."""

    def __init__(self, folder, scene):
        self._file = folder / "map.tmj"
        rw.export_level(scene, self._file)
        self.json = json.loads(self._file.read_text(encoding="utf-8"))

    @property
    def objects(self):
        return self.json["layers"][0]["layers"][0]["objects"]

    def entry(self, object_id):
        if object_id is None:
            return self.json
        entries = (thing for group in self.json["layers"] for layer in group["layers"] for thing in layer["objects"])
        return next(thing for thing in entries if f'"id": "{object_id}"' in self._values(thing).get("ropewright", ""))

    def _values(self, entry):
        return {each["name"]: each["value"] for each in entry.get("properties", ())}

    def values(self, object_id):
        return self._values(self.entry(object_id))

    def set(self, object_id, **values):
        """None removes a property."""
        values = self.values(object_id) | values
        self.entry(object_id)["properties"] = [{"name": k, "value": v} for k, v in values.items() if v is not None]

    def imported(self):
        self._file.write_text(json.dumps(self.json))
        made, report = rw.import_level(self._file)
        return {None: made} | {thing.id: thing for thing in made.objects}, report
