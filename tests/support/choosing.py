"""Small files with several layers and colours to choose from."""

MAP = """<map orientation="orthogonal" width="20" height="10" tilewidth="10" tileheight="10">
<objectgroup name="Room"><object id="1" x="0" y="0" width="200" height="100"/></objectgroup>
<objectgroup name="&lt;b&gt;Lava"><object id="2" x="20" y="20" width="40" height="40"/>
<object id="3" x="1" y="1"><point/></object></objectgroup>
<objectgroup name="red" visible="0"><object id="4" x="120" y="20" width="40" height="40"/></objectgroup></map>"""

DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
<rect x="10" y="10" width="20" height="20" fill="red"/><rect x="50" y="10" width="20" height="20" fill="#00f"/>
<rect x="90" y="10" width="20" height="20" fill="green"/><rect x="130" y="10" width="20" height="20"/></svg>"""


def roles_in(level):
    return sorted("decoration" if t.type == "patch" else "deadly" if t.deadly else "walls" for t in level.objects)
