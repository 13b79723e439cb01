#pragma once

// Small LDtk projects, with ' for ". Their layers are 4 by 2 cells of 4 pixels, and their tiles are from sheet.png.

#define LDTK_DEFINITIONS                                                                                               \
    "'defs': {'tilesets': [{'uid': 9, 'identifier': 'sheet', 'relPath': 'sheet.png', 'pxWid': 16, 'tileGridSize': 4,"  \
    " 'customData': [{'tileId': 1, 'data': 'damage = 3\\nkind=hot'}], 'enumTags': [{'enumValueId': 'Lava', "           \
    "'tileIds': [1]}]}],"                                                                                              \
    " 'layers': [{'uid': 1, '__type': 'Tiles', 'identifier': 'art'}, {'uid': 2, '__type': 'Entities', 'identifier': "  \
    "'things'},"                                                                                                       \
    " {'uid': 3, '__type': 'IntGrid', 'identifier': 'ground', 'gridSize': 4, 'tilesetDefUid': 9,"                      \
    " 'intGridValuesGroups': [{'uid': 1, 'identifier': 'Solid'}], 'intGridValues': ["                                  \
    "{'value': 2, 'identifier': 'ladder', 'color': '#00ff00'}, {'value': 1, 'identifier': 'rock', 'color': "           \
    "'#0000ff', 'groupUid': 1}]},"                                                                                     \
    " {'uid': 4, '__type': 'IntGrid', 'identifier': 'plain', 'gridSize': 8, 'intGridValues': [{'value': 1, 'color': "  \
    "'#ff0000'}]},"                                                                                                    \
    " {'uid': 5, '__type': 'Tiles', 'identifier': 'far', 'parallaxFactorX': 0.5, 'parallaxScaling': false}]}"
#define LDTK(members) "{'jsonVersion': '1.5.3', " LDTK_DEFINITIONS ", " members "}"
#define LDTK_LEVEL(name, members, layers)                                                                              \
    "{'identifier': '" name "', 'pxWid': 16, 'pxHei': 8, " members "'layerInstances': [" layers "]}"
#define LDTK_OF_LAYERS(layers) LDTK("'levels': [" LDTK_LEVEL("A", "", layers) "]")
#define LDTK_LAYER(type, name, uid, members)                                                                           \
    "{'__type': '" type "', '__identifier': '" name "', 'layerDefUid': " uid                                           \
    ", '__gridSize': 4, '__cWid': 4, '__cHei': 2, '__tilesetDefUid': 9, " members "}"
#define LDTK_ART(tiles) LDTK_LAYER("Tiles", "art", "1", "'gridTiles': [" tiles "]")
#define LDTK_GROUND(values, tiles)                                                                                     \
    LDTK_LAYER("IntGrid", "ground", "3", "'intGridCsv': [" values "], 'autoLayerTiles': [" tiles "]")
