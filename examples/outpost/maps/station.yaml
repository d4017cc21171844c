# Outpost's built-in map. Humans start in the west (-x) and aliens in the east. 32 units are a metre.
# Every passage is at least 160 wide and 144 high, and has a ramp where it climbs: a tyrant is 64 by 92 and barely jumps.
name: Cinder Station
ambient: "#1c2028"
wallThickness: 16

materials:
  hull: {color: "#6f7f96", texture: panels, tile: 128}
  bulkhead: {color: "#7b7f86", texture: panels, tile: 96}
  ochre: {color: "#8c7a58", texture: ribs, tile: 128}
  slate: {color: "#565a74", texture: panels, tile: 160}
  pipework: {color: "#4f7472", texture: pipes, tile: 96}
  tiles: {color: "#a9b8b2", texture: tiles, tile: 64}
  mossy: {color: "#66785a", texture: panels, tile: 128}
  rust: {color: "#6e5040", texture: ribs, tile: 96}
  roof: {color: "#3c4048", texture: ribs, tile: 128}
  girder: {color: "#40454e", texture: plates, tile: 64}
  deck: {color: "#5c6572", texture: plates, tile: 128}
  tread: {color: "#62656a", texture: tread, tile: 64}
  grating: {color: "#4d5658", texture: grate, tile: 64}
  concrete: {color: "#6d6a64", texture: concrete, tile: 192}
  lino: {color: "#74827e", texture: tiles, tile: 128}
  soil: {color: "#4c5240", texture: grate, tile: 64}
  growth: {color: "#4a4a34", texture: organic, tile: 160}
  flesh: {color: "#6a5636", texture: organic, tile: 96}
  leaves: {color: "#4c8a3a", texture: organic, tile: 48}
  planter: {color: "#8a9088", texture: plates, tile: 64}
  hazard: {color: "#d0a428", texture: hazard, tile: 64}
  crate: {color: "#8a7648", texture: crate, tile: 64}
  blueCrate: {color: "#3f6288", texture: ribs, tile: 64}
  redCrate: {color: "#8e4434", texture: ribs, tile: 64}
  console: {color: "#4a525e", texture: panels, tile: 48}
  screen: {color: "#48b4e8", texture: grate, tile: 32, glow: 1}
  specimen: {color: "#48d880", texture: organic, tile: 96, glow: 0.7}
  embers: {color: "#ff7020", texture: grate, tile: 32, glow: 2}
  blueLamp: {color: "#78b0ff", glow: 2}
  whiteLamp: {color: "#eef4ff", glow: 2}
  sodiumLamp: {color: "#ffb562", glow: 2}
  violetLamp: {color: "#a090ff", glow: 2}
  tealLamp: {color: "#52e0d8", glow: 2}
  limeLamp: {color: "#c8f878", glow: 2}
  greenLamp: {color: "#78d848", glow: 1.5}
  amberLamp: {color: "#ffa830", glow: 1.5}
  redLamp: {color: "#ff5038", glow: 2}
  stars: {color: "#0a0e20", sky: true}

rooms:
  # The bases. Each has two doors.
  - {min: [-2880, -448, 0], max: [-2048, 448, 320], material: hull, floor: deck, ceiling: roof} # reactor hall
  - {min: [2048, -448, 0], max: [2880, 448, 288], material: rust, floor: growth, ceiling: roof} # nest
  # The middle route: short and open.
  - {min: [-2048, -288, 0], max: [-1920, -96, 160], material: hull, floor: deck, ceiling: roof}
  - {min: [-1920, -448, 0], max: [-1344, 192, 224], material: bulkhead, floor: tread, ceiling: roof} # checkpoint
  - {min: [-1344, -32, 0], max: [-704, 160, 160], material: bulkhead, floor: tread, ceiling: roof}
  - {min: [-704, -512, 0], max: [704, 640, 448], material: ochre, floor: concrete, ceiling: roof} # cargo bay
  - {min: [704, -352, 0], max: [1344, -160, 160], material: tiles, floor: lino, ceiling: roof}
  - {min: [1344, -384, 0], max: [1920, 320, 224], material: tiles, floor: lino, ceiling: roof} # laboratory
  - {min: [1920, 96, 0], max: [2048, 288, 160], material: rust, floor: growth, ceiling: roof}
  # The high route, north.
  - {min: [-2432, 448, 0], max: [-2240, 832, 160], material: hull, floor: deck, ceiling: roof}
  - {min: [-2560, 832, 0], max: [-1856, 1408, 256], material: bulkhead, floor: tread, ceiling: roof} # stores
  - {min: [-1856, 1152, 0], max: [-1216, 1344, 352], material: bulkhead, floor: tread, ceiling: roof}
  - {min: [-1216, 1152, 192], max: [-576, 1344, 352], material: slate, floor: deck, ceiling: roof}
  - {min: [-576, 960, 192], max: [576, 1600, 512], material: slate, floor: deck, ceiling: stars} # observatory
  - {min: [-96, 640, 192], max: [96, 960, 352], material: slate, floor: deck, ceiling: roof} # to the cargo bay's gallery
  - {min: [576, 1024, 192], max: [1088, 1216, 352], material: slate, floor: deck, ceiling: roof}
  - {min: [1088, 768, 0], max: [2048, 1472, 416], material: mossy, floor: soil, ceiling: roof} # hydroponics
  - {min: [1536, 320, 0], max: [1728, 768, 160], material: mossy, floor: soil, ceiling: roof}
  # The low route, south.
  - {min: [-1728, -1024, -160], max: [-1536, -448, 160], material: pipework, floor: grating, ceiling: roof}
  - {min: [-1920, -1472, -160], max: [-1280, -1024, 64], material: pipework, floor: grating, ceiling: roof} # workshop
  - {min: [-1280, -1408, -160], max: [-512, -1216, 0], material: pipework, floor: grating, ceiling: roof}
  - {min: [-512, -1664, -160], max: [512, -1024, 160], material: pipework, floor: grating, ceiling: roof} # pump room
  - {min: [256, -1024, -160], max: [448, -512, 160], material: pipework, floor: grating, ceiling: roof} # up to the cargo bay
  - {min: [512, -1568, -160], max: [1408, -1376, 0], material: rust, floor: grating, ceiling: roof}
  - {min: [1408, -1600, -160], max: [2496, -1024, 128], material: rust, floor: grating, ceiling: roof} # furnace
  - {min: [2240, -1024, -160], max: [2432, -448, 160], material: rust, floor: growth, ceiling: roof}
  # Side rooms, far enough apart for a drill or a leech in each.
  - {min: [-1344, -416, 0], max: [-1216, -256, 144], material: bulkhead, floor: tread, ceiling: roof}
  - {min: [-1216, -704, 0], max: [-832, -192, 192], material: tiles, floor: lino, ceiling: roof} # sick bay
  - {min: [-1024, 1024, 192], max: [-864, 1152, 336], material: slate, floor: deck, ceiling: roof}
  - {min: [-1216, 576, 192], max: [-768, 1024, 384], material: hull, floor: deck, ceiling: roof} # server room
  - {min: [-2048, -1344, -160], max: [-1920, -1184, -16], material: pipework, floor: grating, ceiling: roof}
  - {min: [-2560, -1472, -160], max: [-2048, -960, 32], material: hull, floor: deck, ceiling: roof} # battery room
  - {min: [1216, 96, 0], max: [1344, 256, 144], material: tiles, floor: lino, ceiling: roof}
  - {min: [832, 0, 0], max: [1216, 512, 192], material: rust, floor: grating, ceiling: roof} # quarantine
  - {min: [2048, 1024, 0], max: [2176, 1184, 144], material: mossy, floor: soil, ceiling: roof}
  - {min: [2176, 832, 0], max: [2688, 1344, 192], material: mossy, floor: soil, ceiling: roof} # seed vault
  - {min: [960, -1376, -160], max: [1120, -1184, -16], material: rust, floor: grating, ceiling: roof}
  - {min: [768, -1184, -160], max: [1280, -704, 64], material: pipework, floor: grating, ceiling: roof} # cistern

boxes:
  # Reactor hall
  - {min: [-2880, -192, 0], max: [-2592, 192, 32], material: tread}
  - {min: [-2584, -280, 0], max: [-2536, -232, 320], material: girder}
  - {min: [-2586, -282, 112], max: [-2534, -230, 120], material: blueLamp}
  - {min: [-2584, 232, 0], max: [-2536, 280, 320], material: girder}
  - {min: [-2586, 230, 112], max: [-2534, 282, 120], material: blueLamp}
  - {min: [-2880, -128, 32], max: [-2864, 128, 320], material: girder}
  - {min: [-2864, -96, 64], max: [-2860, -80, 288], material: blueLamp}
  - {min: [-2864, -8, 64], max: [-2860, 8, 288], material: blueLamp}
  - {min: [-2864, 80, 64], max: [-2860, 96, 288], material: blueLamp}
  - {min: [-2112, 64, 0], max: [-2048, 320, 48], material: console}
  - {min: [-2052, 80, 64], max: [-2048, 304, 128], material: screen}
  - {min: [-2880, 384, 0], max: [-2816, 448, 64], material: crate}
  - {min: [-2112, -448, 0], max: [-2048, -384, 64], material: crate}
  # Nest
  - {min: [2592, -128, 0], max: [2880, 448, 32], material: growth}
  - {min: [2304, 64, 0], max: [2368, 320, 288], material: flesh}
  - {min: [2300, 96, 150], max: [2372, 288, 158], material: amberLamp}
  - {min: [2496, -320, 0], max: [2560, -256, 288], material: flesh}
  - {min: [2492, -324, 150], max: [2564, -252, 158], material: amberLamp}
  - {min: [2856, 32, 32], max: [2880, 288, 288], material: flesh}
  - {min: [2048, -448, 0], max: [2112, -320, 96], material: flesh}
  - {min: [2048, -32, 256], max: [2880, 16, 288], material: flesh}
  # Checkpoint, stores and workshop
  - {min: [-1664, -192, 0], max: [-1616, 64, 224], material: girder}
  - {min: [-1668, -176, 120], max: [-1612, 48, 128], material: whiteLamp}
  - {min: [-1920, 128, 0], max: [-1760, 192, 48], material: console}
  - {min: [-1904, 188, 64], max: [-1776, 192, 120], material: screen}
  - {min: [-2560, 1280, 0], max: [-2432, 1408, 128], material: blueCrate}
  - {min: [-2432, 1344, 0], max: [-2368, 1408, 64], material: crate}
  - {min: [-2560, 1216, 0], max: [-2496, 1280, 64], material: crate}
  - {min: [-2560, 1344, 128], max: [-2496, 1408, 192], material: crate}
  - {min: [-2144, 1024, 0], max: [-2048, 1120, 96], material: crate}
  - {min: [-2048, 1024, 0], max: [-1984, 1088, 64], material: blueCrate}
  - {min: [-1920, 832, 0], max: [-1856, 896, 64], material: crate}
  - {min: [-1728, -544, -160], max: [-1536, -448, 0], material: tread}
  - {min: [-1792, -1472, -160], max: [-1472, -1408, -112], material: console}
  - {min: [-1344, -1088, -160], max: [-1280, -1024, -96], material: crate}
  - {min: [-1624, -1272, -160], max: [-1576, -1224, 64], material: girder}
  - {min: [-1626, -1274, -48], max: [-1574, -1222, -40], material: tealLamp}
  # Cargo bay
  - {min: [-704, 448, 176], max: [704, 640, 192], material: grating}
  - {min: [-512, 444, 176], max: [512, 448, 192], material: hazard}
  - {min: [-472, 448, 0], max: [-424, 496, 176], material: girder}
  - {min: [-24, 448, 0], max: [24, 496, 176], material: girder}
  - {min: [360, 448, 0], max: [408, 496, 176], material: girder}
  - {min: [-320, -64, 0], max: [-64, 64, 128], material: redCrate}
  - {min: [-256, -64, 128], max: [-128, 64, 224], material: crate}
  - {min: [96, -288, 0], max: [224, -32, 128], material: blueCrate}
  - {min: [224, -96, 0], max: [288, -32, 64], material: crate}
  - {min: [-384, 0, 0], max: [-320, 64, 64], material: crate}
  - {min: [64, 192, 0], max: [160, 288, 96], material: crate}
  - {min: [-704, -512, 0], max: [-448, -384, 128], material: blueCrate}
  - {min: [-448, -512, 0], max: [-384, -448, 64], material: crate}
  - {min: [-704, -384, 0], max: [-640, -320, 64], material: crate}
  - {min: [640, -512, 0], max: [704, -448, 64], material: crate}
  - {min: [-368, -512, 400], max: [-336, 640, 448], material: hazard}
  - {min: [336, -512, 400], max: [368, 640, 448], material: hazard}
  - {min: [-336, -16, 384], max: [336, 16, 416], material: girder}
  # Laboratory
  - {min: [1568, -96, 0], max: [1696, 32, 24], material: console}
  - {min: [1584, -80, 24], max: [1680, 16, 200], material: specimen}
  - {min: [1568, -96, 200], max: [1696, 32, 224], material: console}
  - {min: [1600, -384, 0], max: [1920, -328, 48], material: console}
  - {min: [1632, -384, 72], max: [1888, -380, 136], material: screen}
  # Observatory
  - {min: [-192, 1344, 192], max: [192, 1600, 224], material: tread}
  - {min: [-48, 1440, 224], max: [48, 1536, 352], material: girder}
  - {min: [-52, 1436, 320], max: [52, 1540, 328], material: violetLamp}
  - {min: [-344, 1192, 192], max: [-296, 1240, 512], material: girder}
  - {min: [-346, 1190, 304], max: [-294, 1242, 312], material: violetLamp}
  - {min: [-336, 960, 488], max: [-304, 1600, 512], material: girder}
  - {min: [296, 1192, 192], max: [344, 1240, 512], material: girder}
  - {min: [294, 1190, 304], max: [346, 1242, 312], material: violetLamp}
  - {min: [304, 960, 488], max: [336, 1600, 512], material: girder}
  # Hydroponics
  - {min: [1088, 1024, 0], max: [1280, 1472, 192], material: mossy}
  - {min: [1408, 928, 0], max: [1536, 1120, 40], material: planter}
  - {min: [1432, 952, 40], max: [1512, 1096, 104], material: leaves}
  - {min: [1456, 928, 232], max: [1488, 1120, 240], material: limeLamp}
  - {min: [1728, 928, 0], max: [1856, 1120, 40], material: planter}
  - {min: [1752, 952, 40], max: [1832, 1096, 104], material: leaves}
  - {min: [1776, 928, 232], max: [1808, 1120, 240], material: limeLamp}
  # Pump room and furnace
  - {min: [-256, -1424, -160], max: [-96, -1264, -32], material: pipework}
  - {min: [-216, -1384, -32], max: [-136, -1304, 160], material: girder}
  - {min: [-258, -1426, -64], max: [-94, -1262, -56], material: tealLamp}
  - {min: [64, -1424, -160], max: [224, -1264, -32], material: pipework}
  - {min: [104, -1384, -32], max: [184, -1304, 160], material: girder}
  - {min: [62, -1426, -64], max: [226, -1262, -56], material: tealLamp}
  - {min: [-512, -1664, 32], max: [512, -1632, 64], material: girder}
  - {min: [-512, -1664, 88], max: [512, -1632, 120], material: girder}
  - {min: [256, -544, -160], max: [448, -512, 0], material: tread}
  - {min: [1792, -1408, -160], max: [2048, -1216, 128], material: girder}
  - {min: [1824, -1412, -128], max: [2016, -1212, -72], material: embers}
  - {min: [1788, -1376, -128], max: [2052, -1248, -72], material: embers}
  - {min: [2400, -1600, -160], max: [2496, -1504, -64], material: crate}
  - {min: [1408, -1088, -160], max: [1472, -1024, -96], material: crate}
  - {min: [2240, -544, -160], max: [2432, -448, 0], material: growth}
  # Side rooms
  - {min: [-1152, -704, 0], max: [-1088, -592, 32], material: console}
  - {min: [-992, -704, 0], max: [-928, -592, 32], material: console}
  - {min: [-1216, 576, 192], max: [-768, 624, 336], material: console}
  - {min: [-1184, 624, 240], max: [-800, 628, 304], material: screen}
  - {min: [-2560, -1440, -160], max: [-2496, -1312, -32], material: blueCrate}
  - {min: [-2560, -1120, -160], max: [-2496, -992, -32], material: blueCrate}
  - {min: [832, 320, 0], max: [896, 512, 160], material: specimen}
  - {min: [2624, 896, 0], max: [2688, 1280, 96], material: planter}
  - {min: [768, -864, -160], max: [928, -704, 0], material: pipework}
  # Lamps, and the trim of each room
  - {min: [-2880, -448, 296], max: [-2864, 448, 320], material: girder}
  - {min: [-2880, -400, 290], max: [-2874, 400, 296], material: blueLamp}
  - {min: [-2064, -448, 296], max: [-2048, 448, 320], material: girder}
  - {min: [-2054, -400, 290], max: [-2048, 400, 296], material: blueLamp}
  - {min: [-2704, -256, 316], max: [-2640, -192, 320], material: blueLamp}
  - {min: [-2704, 192, 316], max: [-2640, 256, 320], material: blueLamp}
  - {min: [-2288, -256, 316], max: [-2224, -192, 320], material: blueLamp}
  - {min: [-2288, 192, 316], max: [-2224, 256, 320], material: blueLamp}
  - {min: [2048, -448, 264], max: [2064, 448, 288], material: girder}
  - {min: [2048, -400, 258], max: [2054, 400, 264], material: greenLamp}
  - {min: [2864, -448, 264], max: [2880, 448, 288], material: girder}
  - {min: [2874, -400, 258], max: [2880, 400, 264], material: greenLamp}
  - {min: [2164, -256, 284], max: [2228, -192, 288], material: greenLamp}
  - {min: [2164, 192, 284], max: [2228, 256, 288], material: greenLamp}
  - {min: [2580, -256, 284], max: [2644, -192, 288], material: greenLamp}
  - {min: [2580, 192, 284], max: [2644, 256, 288], material: greenLamp}
  - {min: [-2008, -216, 156], max: [-1960, -168, 160], material: blueLamp}
  - {min: [-1920, -448, 200], max: [-1904, 192, 224], material: girder}
  - {min: [-1920, -400, 194], max: [-1914, 144, 200], material: whiteLamp}
  - {min: [-1360, -448, 200], max: [-1344, 192, 224], material: girder}
  - {min: [-1350, -400, 194], max: [-1344, 144, 200], material: whiteLamp}
  - {min: [-1824, -280, 220], max: [-1760, -216, 224], material: whiteLamp}
  - {min: [-1514, -40, 220], max: [-1450, 24, 224], material: whiteLamp}
  - {min: [-1196, -32, 148], max: [-1172, 160, 160], material: girder}
  - {min: [-1190, 0, 144], max: [-1178, 128, 148], material: whiteLamp}
  - {min: [-876, -32, 148], max: [-852, 160, 160], material: girder}
  - {min: [-870, 0, 144], max: [-858, 128, 148], material: whiteLamp}
  - {min: [-704, -512, 424], max: [704, -496, 448], material: girder}
  - {min: [-656, -512, 418], max: [656, -506, 424], material: sodiumLamp}
  - {min: [-704, 624, 424], max: [704, 640, 448], material: girder}
  - {min: [-656, 634, 418], max: [656, 640, 424], material: sodiumLamp}
  - {min: [-501, -256, 444], max: [-437, -192, 448], material: sodiumLamp}
  - {min: [-501, 320, 444], max: [-437, 384, 448], material: sodiumLamp}
  - {min: [-32, -256, 444], max: [32, -192, 448], material: sodiumLamp}
  - {min: [-32, 320, 444], max: [32, 384, 448], material: sodiumLamp}
  - {min: [437, -256, 444], max: [501, -192, 448], material: sodiumLamp}
  - {min: [437, 320, 444], max: [501, 384, 448], material: sodiumLamp}
  - {min: [852, -352, 148], max: [876, -160, 160], material: girder}
  - {min: [858, -320, 144], max: [870, -192, 148], material: whiteLamp}
  - {min: [1172, -352, 148], max: [1196, -160, 160], material: girder}
  - {min: [1178, -320, 144], max: [1190, -192, 148], material: whiteLamp}
  - {min: [1344, -384, 200], max: [1360, 320, 224], material: girder}
  - {min: [1344, -336, 194], max: [1350, 272, 200], material: whiteLamp}
  - {min: [1904, -384, 200], max: [1920, 320, 224], material: girder}
  - {min: [1914, -336, 194], max: [1920, 272, 200], material: whiteLamp}
  - {min: [1430, -254, 220], max: [1494, -190, 224], material: whiteLamp}
  - {min: [1770, 126, 220], max: [1834, 190, 224], material: whiteLamp}
  - {min: [1960, 168, 156], max: [2008, 216, 160], material: greenLamp}
  - {min: [-2432, 628, 148], max: [-2240, 652, 160], material: girder}
  - {min: [-2400, 634, 144], max: [-2272, 646, 148], material: blueLamp}
  - {min: [-2560, 832, 232], max: [-1856, 848, 256], material: girder}
  - {min: [-2512, 832, 226], max: [-1904, 838, 232], material: whiteLamp}
  - {min: [-2560, 1392, 232], max: [-1856, 1408, 256], material: girder}
  - {min: [-2512, 1402, 226], max: [-1904, 1408, 232], material: whiteLamp}
  - {min: [-2240, 1088, 252], max: [-2176, 1152, 256], material: whiteLamp}
  - {min: [-1708, 1152, 340], max: [-1684, 1344, 352], material: girder}
  - {min: [-1702, 1184, 336], max: [-1690, 1312, 340], material: whiteLamp}
  - {min: [-1388, 1152, 340], max: [-1364, 1344, 352], material: girder}
  - {min: [-1382, 1184, 336], max: [-1370, 1312, 340], material: whiteLamp}
  - {min: [-1068, 1152, 340], max: [-1044, 1344, 352], material: girder}
  - {min: [-1062, 1184, 336], max: [-1050, 1312, 340], material: violetLamp}
  - {min: [-748, 1152, 340], max: [-724, 1344, 352], material: girder}
  - {min: [-742, 1184, 336], max: [-730, 1312, 340], material: violetLamp}
  - {min: [-576, 960, 488], max: [576, 976, 512], material: girder}
  - {min: [-528, 960, 482], max: [528, 966, 488], material: violetLamp}
  - {min: [-576, 1584, 488], max: [576, 1600, 512], material: girder}
  - {min: [-528, 1594, 482], max: [528, 1600, 488], material: violetLamp}
  - {min: [-96, 788, 340], max: [96, 812, 352], material: girder}
  - {min: [-64, 794, 336], max: [64, 806, 340], material: violetLamp}
  - {min: [820, 1024, 340], max: [844, 1216, 352], material: girder}
  - {min: [826, 1056, 336], max: [838, 1184, 340], material: violetLamp}
  - {min: [1088, 768, 392], max: [2048, 784, 416], material: girder}
  - {min: [1136, 768, 386], max: [2000, 774, 392], material: limeLamp}
  - {min: [1088, 1456, 392], max: [2048, 1472, 416], material: girder}
  - {min: [1136, 1466, 386], max: [2000, 1472, 392], material: limeLamp}
  - {min: [1296, 1088, 412], max: [1360, 1152, 416], material: limeLamp}
  - {min: [1776, 1088, 412], max: [1840, 1152, 416], material: limeLamp}
  - {min: [1536, 532, 148], max: [1728, 556, 160], material: girder}
  - {min: [1568, 538, 144], max: [1696, 550, 148], material: limeLamp}
  - {min: [-1728, -892, 148], max: [-1536, -868, 160], material: girder}
  - {min: [-1696, -886, 144], max: [-1568, -874, 148], material: tealLamp}
  - {min: [-1728, -604, 148], max: [-1536, -580, 160], material: girder}
  - {min: [-1696, -598, 144], max: [-1568, -586, 148], material: tealLamp}
  - {min: [-1920, -1472, 40], max: [-1280, -1456, 64], material: girder}
  - {min: [-1872, -1472, 34], max: [-1328, -1466, 40], material: tealLamp}
  - {min: [-1920, -1040, 40], max: [-1280, -1024, 64], material: girder}
  - {min: [-1872, -1030, 34], max: [-1328, -1024, 40], material: tealLamp}
  - {min: [-1632, -1180, 60], max: [-1568, -1116, 64], material: tealLamp}
  - {min: [-1100, -1408, -12], max: [-1076, -1216, 0], material: girder}
  - {min: [-1094, -1376, -16], max: [-1082, -1248, -12], material: tealLamp}
  - {min: [-716, -1408, -12], max: [-692, -1216, 0], material: girder}
  - {min: [-710, -1376, -16], max: [-698, -1248, -12], material: tealLamp}
  - {min: [-512, -1664, 136], max: [512, -1648, 160], material: girder}
  - {min: [-464, -1664, 130], max: [464, -1658, 136], material: tealLamp}
  - {min: [-512, -1040, 136], max: [512, -1024, 160], material: girder}
  - {min: [-464, -1030, 130], max: [464, -1024, 136], material: tealLamp}
  - {min: [-288, -1556, 156], max: [-224, -1492, 160], material: tealLamp}
  - {min: [224, -1196, 156], max: [288, -1132, 160], material: tealLamp}
  - {min: [256, -780, 148], max: [448, -756, 160], material: girder}
  - {min: [288, -774, 144], max: [416, -762, 148], material: tealLamp}
  - {min: [724, -1568, -12], max: [748, -1376, 0], material: girder}
  - {min: [730, -1536, -16], max: [742, -1408, -12], material: redLamp}
  - {min: [1172, -1568, -12], max: [1196, -1376, 0], material: girder}
  - {min: [1178, -1536, -16], max: [1190, -1408, -12], material: redLamp}
  - {min: [1408, -1600, 104], max: [2496, -1584, 128], material: girder}
  - {min: [1456, -1600, 98], max: [2448, -1594, 104], material: redLamp}
  - {min: [1408, -1040, 104], max: [2496, -1024, 128], material: girder}
  - {min: [1456, -1030, 98], max: [2448, -1024, 104], material: redLamp}
  - {min: [1648, -1344, 124], max: [1712, -1280, 128], material: redLamp}
  - {min: [2192, -1344, 124], max: [2256, -1280, 128], material: redLamp}
  - {min: [2240, -892, 148], max: [2432, -868, 160], material: girder}
  - {min: [2272, -886, 144], max: [2400, -874, 148], material: greenLamp}
  - {min: [2240, -604, 148], max: [2432, -580, 160], material: girder}
  - {min: [2272, -598, 144], max: [2400, -586, 148], material: greenLamp}
  - {min: [-1216, -704, 168], max: [-1200, -192, 192], material: girder}
  - {min: [-1216, -656, 162], max: [-1210, -240, 168], material: whiteLamp}
  - {min: [-848, -704, 168], max: [-832, -192, 192], material: girder}
  - {min: [-838, -656, 162], max: [-832, -240, 168], material: whiteLamp}
  - {min: [-1056, -480, 188], max: [-992, -416, 192], material: whiteLamp}
  - {min: [-1216, 576, 360], max: [-768, 592, 384], material: girder}
  - {min: [-1168, 576, 354], max: [-816, 582, 360], material: blueLamp}
  - {min: [-1216, 1008, 360], max: [-768, 1024, 384], material: girder}
  - {min: [-1168, 1018, 354], max: [-816, 1024, 360], material: blueLamp}
  - {min: [-1024, 768, 380], max: [-960, 832, 384], material: blueLamp}
  - {min: [-2560, -1472, 8], max: [-2048, -1456, 32], material: girder}
  - {min: [-2512, -1472, 2], max: [-2096, -1466, 8], material: blueLamp}
  - {min: [-2560, -976, 8], max: [-2048, -960, 32], material: girder}
  - {min: [-2512, -966, 2], max: [-2096, -960, 8], material: blueLamp}
  - {min: [-2336, -1248, 28], max: [-2272, -1184, 32], material: blueLamp}
  - {min: [832, 0, 168], max: [848, 512, 192], material: girder}
  - {min: [832, 48, 162], max: [838, 464, 168], material: redLamp}
  - {min: [1200, 0, 168], max: [1216, 512, 192], material: girder}
  - {min: [1210, 48, 162], max: [1216, 464, 168], material: redLamp}
  - {min: [992, 224, 188], max: [1056, 288, 192], material: redLamp}
  - {min: [2176, 832, 168], max: [2688, 848, 192], material: girder}
  - {min: [2224, 832, 162], max: [2640, 838, 168], material: limeLamp}
  - {min: [2176, 1328, 168], max: [2688, 1344, 192], material: girder}
  - {min: [2224, 1338, 162], max: [2640, 1344, 168], material: limeLamp}
  - {min: [2400, 1056, 188], max: [2464, 1120, 192], material: limeLamp}
  - {min: [768, -1184, 40], max: [1280, -1168, 64], material: girder}
  - {min: [816, -1184, 34], max: [1232, -1178, 40], material: tealLamp}
  - {min: [768, -720, 40], max: [1280, -704, 64], material: girder}
  - {min: [816, -710, 34], max: [1232, -704, 40], material: tealLamp}
  - {min: [992, -976, 60], max: [1056, -912, 64], material: tealLamp}

ramps:
  - {min: [-2592, -192, 0], max: [-2496, 192, 32], rises: -x, material: tread}
  - {min: [2496, -128, 0], max: [2592, 448, 32], rises: +x, material: growth}
  - {min: [2592, -224, 0], max: [2880, -128, 32], rises: +y, material: growth}
  - {min: [-1760, 1152, 0], max: [-1216, 1344, 192], rises: +x, material: tread}
  - {min: [-1728, -1024, -160], max: [-1536, -544, 0], rises: +y, material: tread}
  - {min: [512, -64, 0], max: [704, 448, 192], rises: +y, material: tread}
  - {min: [1280, 1280, 0], max: [1792, 1472, 192], rises: -x, material: tread}
  - {min: [256, -1024, -160], max: [448, -544, 0], rises: +y, material: tread}
  - {min: [2240, -1024, -160], max: [2432, -544, 0], rises: +y, material: growth}

stairs:
  - {min: [-192, 1280, 192], max: [192, 1344, 224], rises: +y, steps: 2, material: tread}

lights:
  - {at: [-2672, -224, 240], radius: 464, color: "#9cc4ff"}
  - {at: [-2672, 224, 240], radius: 464, color: "#9cc4ff"}
  - {at: [-2256, -224, 240], radius: 464, color: "#9cc4ff"}
  - {at: [-2256, 224, 240], radius: 464, color: "#9cc4ff"}
  - {at: [2196, -224, 216], radius: 420, color: "#8fe060"}
  - {at: [2196, 224, 216], radius: 420, color: "#8fe060"}
  - {at: [2612, -224, 216], radius: 420, color: "#8fe060"}
  - {at: [2612, 224, 216], radius: 420, color: "#8fe060"}
  - {at: [-1984, -192, 128], radius: 260, color: "#9cc4ff"}
  - {at: [-1792, -248, 176], radius: 440, color: "#dfe6f0"}
  - {at: [-1482, -8, 176], radius: 440, color: "#dfe6f0"}
  - {at: [-1184, 64, 112], radius: 300, color: "#dfe6f0"}
  - {at: [-864, 64, 112], radius: 300, color: "#dfe6f0"}
  - {at: [-469, -224, 336], radius: 649, color: "#ffb562"}
  - {at: [-469, 352, 336], radius: 649, color: "#ffb562"}
  - {at: [0, -224, 336], radius: 649, color: "#ffb562"}
  - {at: [0, 352, 336], radius: 649, color: "#ffb562"}
  - {at: [469, -224, 336], radius: 649, color: "#ffb562"}
  - {at: [469, 352, 336], radius: 649, color: "#ffb562"}
  - {at: [864, -256, 112], radius: 300, color: "#d8ffe8"}
  - {at: [1184, -256, 112], radius: 300, color: "#d8ffe8"}
  - {at: [1462, -222, 176], radius: 440, color: "#d8ffe8"}
  - {at: [1802, 158, 176], radius: 440, color: "#d8ffe8"}
  - {at: [1984, 192, 128], radius: 260, color: "#8fe060"}
  - {at: [-2336, 640, 112], radius: 300, color: "#9cc4ff"}
  - {at: [-2208, 1120, 192], radius: 420, color: "#dfe6f0"}
  - {at: [-1696, 1248, 304], radius: 457, color: "#dfe6f0"}
  - {at: [-1376, 1248, 304], radius: 457, color: "#dfe6f0"}
  - {at: [-1056, 1248, 304], radius: 300, color: "#a9a0ff"}
  - {at: [-736, 1248, 304], radius: 300, color: "#a9a0ff"}
  - {at: [-288, 1160, 432], radius: 464, color: "#a9a0ff"}
  - {at: [288, 1160, 432], radius: 464, color: "#a9a0ff"}
  - {at: [0, 800, 304], radius: 300, color: "#a9a0ff"}
  - {at: [832, 1120, 304], radius: 300, color: "#a9a0ff"}
  - {at: [1328, 1120, 312], radius: 603, color: "#c0f070"}
  - {at: [1808, 1120, 312], radius: 603, color: "#c0f070"}
  - {at: [1632, 544, 112], radius: 300, color: "#c0f070"}
  - {at: [-1632, -880, 112], radius: 416, color: "#52e0d8"}
  - {at: [-1632, -592, 112], radius: 416, color: "#52e0d8"}
  - {at: [-1600, -1148, 8], radius: 420, color: "#52e0d8"}
  - {at: [-1088, -1312, -48], radius: 300, color: "#52e0d8"}
  - {at: [-704, -1312, -48], radius: 300, color: "#52e0d8"}
  - {at: [-256, -1524, 80], radius: 464, color: "#52e0d8"}
  - {at: [256, -1164, 80], radius: 464, color: "#52e0d8"}
  - {at: [352, -768, 112], radius: 416, color: "#52e0d8"}
  - {at: [736, -1472, -48], radius: 300, color: "#ff6448"}
  - {at: [1184, -1472, -48], radius: 300, color: "#ff6448"}
  - {at: [1680, -1312, 56], radius: 420, color: "#ff6448"}
  - {at: [2224, -1312, 56], radius: 420, color: "#ff6448"}
  - {at: [2336, -880, 112], radius: 416, color: "#8fe060"}
  - {at: [2336, -592, 112], radius: 416, color: "#8fe060"}
  - {at: [-1024, -448, 144], radius: 420, color: "#d8ffe8"}
  - {at: [-992, 800, 336], radius: 420, color: "#9cc4ff"}
  - {at: [-2304, -1216, -16], radius: 420, color: "#9cc4ff"}
  - {at: [1024, 256, 144], radius: 420, color: "#ff6448"}
  - {at: [2432, 1088, 144], radius: 420, color: "#c0f070"}
  - {at: [1024, -944, 8], radius: 420, color: "#52e0d8"}
  # Accents
  - {at: [-2800, 0, 220], radius: 320, color: "#4f8cff", intensity: 1.5}
  - {at: [2700, 160, 120], radius: 360, color: "#ffb040"}
  - {at: [1632, -150, 110], radius: 240, color: "#60ff90"}
  - {at: [1920, -1460, -100], radius: 320, color: "#ff8030", intensity: 1.5}
  - {at: [1920, -1160, -100], radius: 320, color: "#ff8030", intensity: 1.5}
  - {at: [-220, 560, 130], radius: 300, color: "#ff6448"}
  - {at: [200, 560, 130], radius: 300, color: "#ff6448"}
  - {at: [0, 1400, 400], radius: 320, color: "#d0d8ff"}

entities:
  - {class: team_human_reactor, at: [-2752, 0, 56], yaw: 0}
  - {class: team_human_spawn, at: [-2720, -320, 24], yaw: 180}
  - {class: team_human_spawn, at: [-2704, 320, 24], yaw: 180}
  - {class: team_human_armoury, at: [-2432, -400, 24], yaw: 90}
  - {class: team_human_medistat, at: [-2400, 96, 24], yaw: 0}
  - {class: team_human_mgturret, at: [-2304, -128, 32], yaw: 0}
  - {class: team_human_mgturret, at: [-2272, 256, 32], yaw: 90}
  - {class: team_alien_overmind, at: [2736, 256, 64], yaw: 180}
  - {class: team_alien_spawn, at: [2768, -352, 24], yaw: 0}
  - {class: team_alien_spawn, at: [2720, 0, 56], yaw: 0}
  - {class: team_alien_acid_tube, at: [2176, 384, 24], yaw: 180}
  - {class: team_alien_acid_tube, at: [2176, -256, 24], yaw: 270}
  - {class: info_player_intermission, at: [-560, -300, 300], yaw: 30}
