# Outpost's built-in map. Humans start in the west (-x) and aliens in the east. 32 units are a metre.
# Every passage is at least 160 wide and 144 high, and has a ramp where it climbs: a tyrant is 64 by 92 and barely jumps.
name: Cinder Station
ambient: "#222630"
wallThickness: 16

materials:
  hull: {color: "#7c8694", texture: panels, tile: 128}
  bulkhead: {color: "#7b7f86", texture: panels, tile: 96}
  siding: {color: "#787c80", texture: panels, tile: 192}
  slate: {color: "#686c80", texture: panels, tile: 160}
  pipework: {color: "#5c7070", texture: pipes, tile: 96}
  tiles: {color: "#98a4a4", texture: panels, tile: 112}
  mossy: {color: "#6c7868", texture: panels, tile: 128}
  rust: {color: "#74604f", texture: panels, tile: 128}
  roof: {color: "#3c4048", texture: ribs, tile: 128}
  girder: {color: "#40454e", texture: plates, tile: 64}
  deck: {color: "#5e646c", texture: plates, tile: 128}
  tread: {color: "#55585e", texture: tread, tile: 64}
  grating: {color: "#4d5658", texture: grate, tile: 64}
  concrete: {color: "#585854", texture: concrete, tile: 192}
  lino: {color: "#4e5a5a", texture: tiles, tile: 128}
  soil: {color: "#505650", texture: grate, tile: 64}
  growth: {color: "#54443a", texture: organic, tile: 160}
  flesh: {color: "#644238", texture: organic, tile: 96}
  leaves: {color: "#487040", texture: organic, tile: 48}
  planter: {color: "#8a9088", texture: plates, tile: 64}
  hazard: {color: "#d0a428", texture: hazard, tile: 64}
  crate: {color: "#8a7648", texture: crate, tile: 64}
  blueCrate: {color: "#3f6288", texture: ribs, tile: 64}
  redCrate: {color: "#8e4434", texture: ribs, tile: 64}
  console: {color: "#4a525e", texture: panels, tile: 48}
  screen: {color: "#48b4e8", texture: screen, tile: 64, glow: 1}
  specimen: {color: "#30b068", texture: organic, tile: 96, glow: 0.7}
  embers: {color: "#ff7020", texture: grate, tile: 48, glow: 1.3}
  blueLamp: {color: "#90bcff", texture: lamp, tile: 32, glow: 2}
  whiteLamp: {color: "#eef4ff", texture: lamp, tile: 32, glow: 2}
  sodiumLamp: {color: "#ffb562", texture: lamp, tile: 32, glow: 2}
  violetLamp: {color: "#b0a8f8", texture: lamp, tile: 32, glow: 2}
  tealLamp: {color: "#78d8d8", texture: lamp, tile: 32, glow: 2}
  limeLamp: {color: "#d0f0a0", texture: lamp, tile: 32, glow: 2}
  greenLamp: {color: "#78d848", texture: lamp, tile: 32, glow: 1.5}
  amberLamp: {color: "#ffa830", texture: lamp, tile: 32, glow: 1.5}
  redLamp: {color: "#ff5038", texture: lamp, tile: 32, glow: 1.5}
  paint: {color: "#988030", texture: concrete, tile: 48}
  blueLine: {color: "#3878f0", glow: 1.2}
  amberLine: {color: "#f08820", glow: 1.2}
  stars: {color: "#0a0e20", sky: true}

rooms:
  # The bases. Each has two doors.
  - {min: [-2880, -448, 0], max: [-2048, 448, 320], material: hull, floor: deck, ceiling: roof} # reactor hall
  - {min: [2048, -448, 0], max: [2880, 448, 288], material: rust, floor: tread, ceiling: growth} # nest
  # The middle route: short and open.
  - {min: [-2048, -288, 0], max: [-1920, -96, 160], material: hull, floor: deck, ceiling: roof}
  - {min: [-1920, -448, 0], max: [-1344, 192, 224], material: bulkhead, floor: tread, ceiling: roof} # checkpoint
  - {min: [-1344, -32, 0], max: [-704, 160, 160], material: bulkhead, floor: tread, ceiling: roof}
  - {min: [-704, -512, 0], max: [704, 640, 448], material: siding, floor: concrete, ceiling: roof} # cargo bay
  - {min: [704, -352, 0], max: [1344, -160, 160], material: tiles, floor: lino, ceiling: roof}
  - {min: [1344, -384, 0], max: [1920, 320, 224], material: tiles, floor: lino, ceiling: roof} # laboratory
  - {min: [1920, 96, 0], max: [2048, 288, 160], material: rust, floor: tread, ceiling: roof}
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
  - {min: [2240, -1024, -160], max: [2432, -448, 160], material: rust, floor: tread, ceiling: roof}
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
  - {min: [-2584, -280, 0], max: [-2536, -232, 320], material: girder, repeat: {count: 2, step: [0, 512, 0]}}
  - {min: [-2586, -282, 112], max: [-2534, -230, 120], material: blueLamp, repeat: {count: 2, step: [0, 512, 0]}}
  - {min: [-2880, -128, 32], max: [-2864, 128, 320], material: girder}
  - {min: [-2864, -96, 64], max: [-2860, -80, 288], material: blueLamp, repeat: {count: 3, step: [0, 88, 0]}}
  - {min: [-2112, 64, 0], max: [-2048, 320, 48], material: console}
  - {min: [-2052, 80, 64], max: [-2048, 304, 128], material: screen}
  - {min: [-2880, 384, 0], max: [-2816, 448, 64], material: crate, repeat: {count: 2, step: [768, -832, 0]}}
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
  - {min: [-1920, 832, 0], max: [-1856, 896, 64], material: crate}
  - {min: [-2144, 1024, 0], max: [-2048, 1120, 96], material: crate}
  - {min: [-2048, 1024, 0], max: [-1984, 1088, 64], material: blueCrate}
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
  - {min: [-448, -512, 0], max: [-384, -448, 64], material: crate}
  - {min: [-704, -384, 0], max: [-640, -320, 64], material: crate}
  - {min: [640, -512, 0], max: [704, -448, 64], material: crate}
  - {min: [64, 192, 0], max: [160, 288, 96], material: crate}
  - {min: [-704, -512, 0], max: [-448, -384, 128], material: blueCrate}
  - {min: [-368, -512, 400], max: [-336, 640, 448], material: hazard, repeat: {count: 2, step: [704, 0, 0]}}
  - {min: [-336, -16, 384], max: [336, 16, 416], material: girder}
  # Laboratory
  - {min: [1568, -96, 0], max: [1696, 32, 24], material: console, repeat: {count: 2, step: [0, 0, 200]}}
  - {min: [1584, -80, 24], max: [1680, 16, 200], material: specimen}
  - {min: [1600, -384, 0], max: [1920, -328, 48], material: console}
  - {min: [1632, -384, 72], max: [1888, -380, 136], material: screen}
  # Observatory
  - {min: [-192, 1344, 192], max: [192, 1600, 224], material: tread}
  - {min: [-48, 1440, 224], max: [48, 1536, 352], material: girder}
  - {min: [-52, 1436, 320], max: [52, 1540, 328], material: violetLamp}
  - {min: [-344, 1192, 192], max: [-296, 1240, 512], material: girder, repeat: {count: 2, step: [640, 0, 0]}}
  - {min: [-346, 1190, 304], max: [-294, 1242, 312], material: violetLamp, repeat: {count: 2, step: [640, 0, 0]}}
  - {min: [-336, 960, 488], max: [-304, 1600, 512], material: girder, repeat: {count: 2, step: [640, 0, 0]}}
  # Hydroponics
  - {min: [1088, 1024, 0], max: [1280, 1472, 192], material: mossy}
  - {min: [1408, 928, 0], max: [1536, 1120, 40], material: planter, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [1432, 952, 40], max: [1512, 1096, 104], material: leaves, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [1456, 928, 232], max: [1488, 1120, 240], material: limeLamp, repeat: {count: 2, step: [320, 0, 0]}}
  # Pump room and furnace
  - {min: [-256, -1424, -160], max: [-96, -1264, -32], material: pipework, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-216, -1384, -32], max: [-136, -1304, 160], material: girder, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-258, -1426, -64], max: [-94, -1262, -56], material: tealLamp, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-512, -1664, 32], max: [512, -1632, 64], material: girder, repeat: {count: 2, step: [0, 0, 56]}}
  - {min: [256, -544, -160], max: [448, -512, 0], material: tread}
  - {min: [1792, -1408, -160], max: [2048, -1216, 128], material: girder}
  - {min: [1824, -1412, -128], max: [2016, -1212, -72], material: embers}
  - {min: [1788, -1376, -128], max: [2052, -1248, -72], material: embers}
  - {min: [2400, -1600, -160], max: [2496, -1504, -64], material: crate}
  - {min: [1408, -1088, -160], max: [1472, -1024, -96], material: crate}
  - {min: [2240, -544, -160], max: [2432, -448, 0], material: growth}
  # Side rooms
  - {min: [-1152, -704, 0], max: [-1088, -592, 32], material: console, repeat: {count: 2, step: [160, 0, 0]}}
  - {min: [-1216, 576, 192], max: [-768, 624, 336], material: console}
  - {min: [-1184, 624, 240], max: [-800, 628, 304], material: screen}
  - {min: [-2560, -1440, -160], max: [-2496, -1312, -32], material: blueCrate, repeat: {count: 2, step: [0, 320, 0]}}
  - {min: [832, 320, 0], max: [896, 512, 160], material: specimen}
  - {min: [2624, 896, 0], max: [2688, 1280, 96], material: planter}
  - {min: [768, -864, -160], max: [928, -704, 0], material: pipework}
  # Lamps and their housings
  - {min: [-2880, -448, 296], max: [-2864, 448, 320], material: girder, repeat: {count: 2, step: [816, 0, 0]}}
  - {min: [-2880, -400, 290], max: [-2874, 400, 296], material: blueLamp, repeat: {count: 2, step: [826, 0, 0]}}
  - {min: [-2704, -256, 316], max: [-2640, -192, 320], material: blueLamp, repeat: [{count: 2, step: [416, 0, 0]}, {count: 2, step: [0, 448, 0]}]}
  - {min: [2048, -448, 264], max: [2064, 448, 288], material: girder, repeat: {count: 2, step: [816, 0, 0]}}
  - {min: [2048, -400, 258], max: [2054, 400, 264], material: greenLamp, repeat: {count: 2, step: [826, 0, 0]}}
  - {min: [2164, -256, 284], max: [2228, -192, 288], material: greenLamp, repeat: [{count: 2, step: [416, 0, 0]}, {count: 2, step: [0, 448, 0]}]}
  - {min: [-2008, -216, 156], max: [-1960, -168, 160], material: blueLamp}
  - {min: [-1920, -448, 200], max: [-1904, 192, 224], material: girder, repeat: {count: 2, step: [560, 0, 0]}}
  - {min: [-1920, -400, 194], max: [-1914, 144, 200], material: whiteLamp, repeat: {count: 2, step: [570, 0, 0]}}
  - {min: [-1824, -280, 220], max: [-1760, -216, 224], material: whiteLamp, repeat: {count: 2, step: [310, 240, 0]}}
  - {min: [-1196, -32, 148], max: [-1172, 160, 160], material: girder, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-1190, 0, 144], max: [-1178, 128, 148], material: whiteLamp, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-704, -512, 424], max: [704, -496, 448], material: girder, repeat: {count: 2, step: [0, 1136, 0]}}
  - {min: [-656, -512, 418], max: [656, -506, 424], material: sodiumLamp, repeat: {count: 2, step: [0, 1146, 0]}}
  - {min: [-501, -256, 444], max: [-437, -192, 448], material: sodiumLamp, repeat: [{count: 3, step: [469, 0, 0]}, {count: 2, step: [0, 576, 0]}]}
  - {min: [852, -352, 148], max: [876, -160, 160], material: girder, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [858, -320, 144], max: [870, -192, 148], material: whiteLamp, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [1344, -384, 200], max: [1360, 320, 224], material: girder, repeat: {count: 2, step: [560, 0, 0]}}
  - {min: [1344, -336, 194], max: [1350, 272, 200], material: whiteLamp, repeat: {count: 2, step: [570, 0, 0]}}
  - {min: [1430, -254, 220], max: [1494, -190, 224], material: whiteLamp, repeat: {count: 2, step: [340, 380, 0]}}
  - {min: [1960, 168, 156], max: [2008, 216, 160], material: greenLamp}
  - {min: [-2432, 628, 148], max: [-2240, 652, 160], material: girder}
  - {min: [-2400, 634, 144], max: [-2272, 646, 148], material: blueLamp}
  - {min: [-2560, 832, 232], max: [-1856, 848, 256], material: girder, repeat: {count: 2, step: [0, 560, 0]}}
  - {min: [-2512, 832, 226], max: [-1904, 838, 232], material: whiteLamp, repeat: {count: 2, step: [0, 570, 0]}}
  - {min: [-2240, 1088, 252], max: [-2176, 1152, 256], material: whiteLamp}
  - {min: [-1708, 1152, 340], max: [-1684, 1344, 352], material: girder, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-1702, 1184, 336], max: [-1690, 1312, 340], material: whiteLamp, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-1068, 1152, 340], max: [-1044, 1344, 352], material: girder, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-1062, 1184, 336], max: [-1050, 1312, 340], material: violetLamp, repeat: {count: 2, step: [320, 0, 0]}}
  - {min: [-576, 960, 488], max: [576, 976, 512], material: girder, repeat: {count: 2, step: [0, 624, 0]}}
  - {min: [-528, 960, 482], max: [528, 966, 488], material: violetLamp, repeat: {count: 2, step: [0, 634, 0]}}
  - {min: [-96, 788, 340], max: [96, 812, 352], material: girder}
  - {min: [-64, 794, 336], max: [64, 806, 340], material: violetLamp}
  - {min: [820, 1024, 340], max: [844, 1216, 352], material: girder}
  - {min: [826, 1056, 336], max: [838, 1184, 340], material: violetLamp}
  - {min: [1088, 768, 392], max: [2048, 784, 416], material: girder, repeat: {count: 2, step: [0, 688, 0]}}
  - {min: [1136, 768, 386], max: [2000, 774, 392], material: limeLamp, repeat: {count: 2, step: [0, 698, 0]}}
  - {min: [1296, 1088, 412], max: [1360, 1152, 416], material: limeLamp, repeat: {count: 2, step: [480, 0, 0]}}
  - {min: [1536, 532, 148], max: [1728, 556, 160], material: girder}
  - {min: [1568, 538, 144], max: [1696, 550, 148], material: limeLamp}
  - {min: [-1728, -892, 148], max: [-1536, -868, 160], material: girder, repeat: {count: 2, step: [0, 288, 0]}}
  - {min: [-1696, -886, 144], max: [-1568, -874, 148], material: tealLamp, repeat: {count: 2, step: [0, 288, 0]}}
  - {min: [-1920, -1472, 40], max: [-1280, -1456, 64], material: girder, repeat: {count: 2, step: [0, 432, 0]}}
  - {min: [-1872, -1472, 34], max: [-1328, -1466, 40], material: tealLamp, repeat: {count: 2, step: [0, 442, 0]}}
  - {min: [-1632, -1180, 60], max: [-1568, -1116, 64], material: tealLamp}
  - {min: [-1100, -1408, -12], max: [-1076, -1216, 0], material: girder, repeat: {count: 2, step: [384, 0, 0]}}
  - {min: [-1094, -1376, -16], max: [-1082, -1248, -12], material: tealLamp, repeat: {count: 2, step: [384, 0, 0]}}
  - {min: [-512, -1664, 136], max: [512, -1648, 160], material: girder, repeat: {count: 2, step: [0, 624, 0]}}
  - {min: [-464, -1664, 130], max: [464, -1658, 136], material: tealLamp, repeat: {count: 2, step: [0, 634, 0]}}
  - {min: [-288, -1556, 156], max: [-224, -1492, 160], material: tealLamp, repeat: {count: 2, step: [512, 360, 0]}}
  - {min: [256, -780, 148], max: [448, -756, 160], material: girder}
  - {min: [288, -774, 144], max: [416, -762, 148], material: tealLamp}
  - {min: [724, -1568, -12], max: [748, -1376, 0], material: girder, repeat: {count: 2, step: [448, 0, 0]}}
  - {min: [730, -1536, -16], max: [742, -1408, -12], material: redLamp, repeat: {count: 2, step: [448, 0, 0]}}
  - {min: [1408, -1600, 104], max: [2496, -1584, 128], material: girder, repeat: {count: 2, step: [0, 560, 0]}}
  - {min: [1456, -1600, 98], max: [2448, -1594, 104], material: redLamp, repeat: {count: 2, step: [0, 570, 0]}}
  - {min: [1648, -1344, 124], max: [1712, -1280, 128], material: redLamp, repeat: {count: 2, step: [544, 0, 0]}}
  - {min: [2240, -892, 148], max: [2432, -868, 160], material: girder, repeat: {count: 2, step: [0, 288, 0]}}
  - {min: [2272, -886, 144], max: [2400, -874, 148], material: greenLamp, repeat: {count: 2, step: [0, 288, 0]}}
  - {min: [-1216, -704, 168], max: [-1200, -192, 192], material: girder, repeat: {count: 2, step: [368, 0, 0]}}
  - {min: [-1216, -656, 162], max: [-1210, -240, 168], material: whiteLamp, repeat: {count: 2, step: [378, 0, 0]}}
  - {min: [-1056, -480, 188], max: [-992, -416, 192], material: whiteLamp}
  - {min: [-1216, 576, 360], max: [-768, 592, 384], material: girder, repeat: {count: 2, step: [0, 432, 0]}}
  - {min: [-1168, 576, 354], max: [-816, 582, 360], material: blueLamp, repeat: {count: 2, step: [0, 442, 0]}}
  - {min: [-1024, 768, 380], max: [-960, 832, 384], material: blueLamp}
  - {min: [-2560, -1472, 8], max: [-2048, -1456, 32], material: girder, repeat: {count: 2, step: [0, 496, 0]}}
  - {min: [-2512, -1472, 2], max: [-2096, -1466, 8], material: blueLamp, repeat: {count: 2, step: [0, 506, 0]}}
  - {min: [-2336, -1248, 28], max: [-2272, -1184, 32], material: blueLamp}
  - {min: [832, 0, 168], max: [848, 512, 192], material: girder, repeat: {count: 2, step: [368, 0, 0]}}
  - {min: [832, 48, 162], max: [838, 464, 168], material: redLamp, repeat: {count: 2, step: [378, 0, 0]}}
  - {min: [992, 224, 188], max: [1056, 288, 192], material: redLamp}
  - {min: [2176, 832, 168], max: [2688, 848, 192], material: girder, repeat: {count: 2, step: [0, 496, 0]}}
  - {min: [2224, 832, 162], max: [2640, 838, 168], material: limeLamp, repeat: {count: 2, step: [0, 506, 0]}}
  - {min: [2400, 1056, 188], max: [2464, 1120, 192], material: limeLamp}
  - {min: [768, -1184, 40], max: [1280, -1168, 64], material: girder, repeat: {count: 2, step: [0, 464, 0]}}
  - {min: [816, -1184, 34], max: [1232, -1178, 40], material: tealLamp, repeat: {count: 2, step: [0, 474, 0]}}
  - {min: [992, -976, 60], max: [1056, -912, 64], material: tealLamp}
  # Trim of the passages. Their lines are blue on the humans' side, and amber on the aliens'.
  - {min: [-2049, -289, 0], max: [-2031, -283, 160], material: girder, contents: trim, repeat: [{count: 2, step: [112, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [-2048, -288, 0], max: [-2032, -96, 1], material: hazard, contents: trim, repeat: {count: 2, step: [112, 0, 0]}}
  - {min: [-1345, -33, 0], max: [-1327, -27, 160], material: girder, contents: trim, repeat: [{count: 5, step: [156, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [-1328, -32, 10], max: [-720, -30, 13], material: blueLine, contents: trim, repeat: {count: 2, step: [0, 190, 0]}}
  - {min: [-1344, -32, 0], max: [-1328, 160, 1], material: hazard, contents: trim, repeat: {count: 2, step: [624, 0, 0]}}
  - {min: [703, -353, 0], max: [721, -347, 160], material: girder, contents: trim, repeat: [{count: 5, step: [156, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [720, -352, 10], max: [1328, -350, 13], material: amberLine, contents: trim, repeat: {count: 2, step: [0, 190, 0]}}
  - {min: [704, -352, 0], max: [720, -160, 1], material: hazard, contents: trim, repeat: {count: 2, step: [624, 0, 0]}}
  - {min: [1919, 95, 0], max: [1937, 101, 160], material: girder, contents: trim, repeat: [{count: 2, step: [112, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [1920, 96, 0], max: [1936, 288, 1], material: hazard, contents: trim, repeat: {count: 2, step: [112, 0, 0]}}
  - {min: [-2433, 447, 0], max: [-2427, 465, 160], material: girder, contents: trim, repeat: [{count: 3, step: [0, 184, 0]}, {count: 2, step: [188, 0, 0]}]}
  - {min: [-2432, 464, 10], max: [-2430, 816, 13], material: blueLine, contents: trim, repeat: {count: 2, step: [190, 0, 0]}}
  - {min: [-2432, 448, 0], max: [-2240, 464, 1], material: hazard, contents: trim, repeat: {count: 2, step: [0, 368, 0]}}
  - {min: [-1857, 1151, 0], max: [-1839, 1157, 352], material: girder, contents: trim, repeat: [{count: 5, step: [156, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [-1217, 1151, 192], max: [-1199, 1157, 352], material: girder, contents: trim, repeat: [{count: 2, step: [624, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [-1216, 1152, 192], max: [-1200, 1344, 193], material: hazard, contents: trim, repeat: {count: 2, step: [624, 0, 0]}}
  - {min: [-1200, 1342, 202], max: [-592, 1344, 205], material: blueLine, contents: trim}
  - {min: [-97, 639, 192], max: [-91, 657, 352], material: girder, contents: trim, repeat: [{count: 3, step: [0, 152, 0]}, {count: 2, step: [188, 0, 0]}]}
  - {min: [575, 1023, 192], max: [593, 1029, 352], material: girder, contents: trim, repeat: [{count: 4, step: [165, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [592, 1024, 202], max: [1072, 1026, 205], material: amberLine, contents: trim, repeat: {count: 2, step: [0, 190, 0]}}
  - {min: [576, 1024, 192], max: [592, 1216, 193], material: hazard, contents: trim, repeat: {count: 2, step: [496, 0, 0]}}
  - {min: [1535, 319, 0], max: [1541, 337, 160], material: girder, contents: trim, repeat: [{count: 4, step: [0, 144, 0]}, {count: 2, step: [188, 0, 0]}]}
  - {min: [1536, 336, 10], max: [1538, 752, 13], material: amberLine, contents: trim, repeat: {count: 2, step: [190, 0, 0]}}
  - {min: [1536, 320, 0], max: [1728, 336, 1], material: hazard, contents: trim, repeat: {count: 2, step: [0, 432, 0]}}
  - {min: [-1729, -1025, -160], max: [-1723, -1007, 160], material: girder, contents: trim, repeat: [{count: 5, step: [0, 140, 0]}, {count: 2, step: [188, 0, 0]}]}
  - {min: [-1281, -1409, -160], max: [-1263, -1403, 0], material: girder, contents: trim, repeat: [{count: 5, step: [188, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [-1264, -1408, -150], max: [-528, -1406, -147], material: blueLine, contents: trim, repeat: {count: 2, step: [0, 190, 0]}}
  - {min: [-1280, -1408, -160], max: [-1264, -1216, -159], material: hazard, contents: trim, repeat: {count: 2, step: [752, 0, 0]}}
  - {min: [255, -1025, -160], max: [261, -1007, 160], material: girder, contents: trim, repeat: [{count: 4, step: [0, 165, 0]}, {count: 2, step: [188, 0, 0]}]}
  - {min: [511, -1569, -160], max: [529, -1563, 0], material: girder, contents: trim, repeat: [{count: 4, step: [293, 0, 0]}, {count: 2, step: [0, 188, 0]}]}
  - {min: [528, -1568, -150], max: [1392, -1566, -147], material: amberLine, contents: trim}
  - {min: [2239, -1025, -160], max: [2245, -1007, 160], material: girder, contents: trim, repeat: [{count: 5, step: [0, 140, 0]}, {count: 2, step: [188, 0, 0]}]}
  # Trim of the rooms: pilasters, beams, markings and windows
  - {min: [-2784, -448, 0], max: [-2752, -442, 320], material: girder, contents: trim, repeat: [{count: 3, step: [288, 0, 0]}, {count: 2, step: [0, 890, 0]}]}
  - {min: [-2771, -442, 48], max: [-2765, -440, 208], material: blueLine, contents: trim, repeat: [{count: 3, step: [288, 0, 0]}, {count: 2, step: [0, 882, 0]}]}
  - {min: [-2784, -442, 296], max: [-2752, 442, 320], material: girder, contents: trim, repeat: {count: 3, step: [288, 0, 0]}}
  - {min: [-2496, -196, 0], max: [-2128, -188, 1], material: paint, contents: trim, repeat: {count: 2, step: [0, 384, 0]}}
  - {min: [-2600, -192, 32], max: [-2592, 192, 33], material: hazard, contents: trim}
  - {min: [-1760, -448, 0], max: [-1736, -442, 224], material: girder, contents: trim, repeat: [{count: 2, step: [232, 0, 0]}, {count: 2, step: [0, 634, 0]}]}
  - {min: [-1668, -196, 0], max: [-1612, 68, 20], material: hazard, contents: trim}
  - {min: [-560, -512, 0], max: [-528, -504, 424], material: girder, contents: trim, repeat: {count: 5, step: [256, 0, 0]}}
  - {min: [-560, 632, 0], max: [-528, 640, 424], material: girder, contents: trim, repeat: {count: 4, step: [368, 0, 0]}}
  - {min: [-704, -448, 0], max: [-696, -416, 448], material: girder, contents: trim, repeat: [{count: 4, step: [0, 320, 0]}, {count: 2, step: [1400, 0, 0]}]}
  - {min: [-704, -512, 232], max: [-698, 640, 264], material: redCrate, contents: trim, repeat: {count: 2, step: [1402, 0, 0]}}
  - {min: [-698, -512, 232], max: [698, -506, 264], material: redCrate, contents: trim}
  - {min: [-416, -336, 0], max: [336, -328, 1], material: paint, contents: trim, repeat: {count: 2, step: [0, 672, 0]}}
  - {min: [-424, -336, 0], max: [-416, 344, 1], material: paint, contents: trim, repeat: {count: 2, step: [760, 0, 0]}}
  - {min: [-512, 442, 170], max: [512, 446, 173], material: amberLine, contents: trim}
  - {min: [1580, -84, 24], max: [1592, -72, 200], material: girder, contents: trim, repeat: [{count: 2, step: [92, 0, 0]}, {count: 2, step: [0, 92, 0]}]}
  - {min: [1582, -82, 64], max: [1682, 18, 70], material: girder, contents: trim, repeat: {count: 2, step: [0, 0, 88]}}
  - {min: [1472, -384, 0], max: [1496, -378, 224], material: girder, contents: trim, repeat: [{count: 2, step: [304, 0, 0]}, {count: 2, step: [0, 698, 0]}]}
  - {min: [828, 316, 0], max: [900, 512, 16], material: girder, contents: trim, repeat: {count: 3, step: [0, 0, 73]}}
  - {min: [-520, 1598, 280], max: [-376, 1600, 456], material: stars, contents: trim, repeat: [{count: 2, step: [160, 0, 0]}, {count: 2, step: [736, 0, 0]}]}
  - {min: [-1168, 1342, 256], max: [-1056, 1344, 320], material: stars, contents: trim, repeat: {count: 4, step: [144, 0, 0]}}
  - {min: [608, 1214, 256], max: [728, 1216, 320], material: stars, contents: trim, repeat: {count: 3, step: [165, 0, 0]}}
  - {min: [-2336, 1406, 112], max: [-2208, 1408, 200], material: stars, contents: trim, repeat: {count: 3, step: [144, 0, 0]}}
  - {min: [1280, 768, 0], max: [1304, 774, 392], material: girder, contents: trim, repeat: {count: 2, step: [576, 0, 0]}}
  - {min: [1552, 784, 392], max: [1584, 1456, 416], material: girder, contents: trim, repeat: {count: 2, step: [384, 0, 0]}}
  - {min: [-384, -1664, -160], max: [-352, -1658, 136], material: girder, contents: trim, repeat: [{count: 3, step: [288, 0, 0]}, {count: 2, step: [0, 634, 0]}]}
  - {min: [1568, -1600, -160], max: [1600, -1594, 104], material: girder, contents: trim, repeat: [{count: 3, step: [288, 0, 0]}, {count: 2, step: [0, 570, 0]}]}
  - {min: [1784, -1416, -160], max: [2056, -1208, -140], material: hazard, contents: trim}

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
  - {at: [-2672, -224, 240], radius: 464, color: "#e4e8f4", intensity: 1.4, repeat: [{count: 2, step: [416, 0, 0]}, {count: 2, step: [0, 448, 0]}]}
  - {at: [2196, -224, 216], radius: 420, color: "#b8dc98", intensity: 1.7, repeat: [{count: 2, step: [416, 0, 0]}, {count: 2, step: [0, 448, 0]}]}
  - {at: [-1984, -192, 128], radius: 260, color: "#c4d8ff", intensity: 1.25}
  - {at: [-1792, -248, 176], radius: 440, color: "#dfe6f0", intensity: 1.7, repeat: {count: 2, step: [310, 240, 0]}}
  - {at: [-1184, 64, 112], radius: 300, color: "#dfe6f0", intensity: 1.25, repeat: {count: 2, step: [320, 0, 0]}}
  - {at: [-469, -224, 336], radius: 649, color: "#ffcf98", intensity: 1.7, repeat: [{count: 3, step: [469, 0, 0]}, {count: 2, step: [0, 576, 0]}]}
  - {at: [864, -256, 112], radius: 300, color: "#d8ffe8", intensity: 1.25, repeat: {count: 2, step: [320, 0, 0]}}
  - {at: [1462, -222, 176], radius: 440, color: "#d8ffe8", intensity: 1.7, repeat: {count: 2, step: [340, 380, 0]}}
  - {at: [1984, 192, 128], radius: 260, color: "#b8dc98", intensity: 1.25}
  - {at: [-2336, 640, 112], radius: 300, color: "#c4d8ff", intensity: 1.25}
  - {at: [-2208, 1120, 192], radius: 420, color: "#dfe6f0", intensity: 1.7}
  - {at: [-1696, 1248, 304], radius: 457, color: "#dfe6f0", intensity: 1.7, repeat: {count: 2, step: [320, 0, 0]}}
  - {at: [-1056, 1248, 304], radius: 300, color: "#c4c0ff", intensity: 1.25, repeat: {count: 2, step: [320, 0, 0]}}
  - {at: [-288, 1160, 432], radius: 464, color: "#c4c0ff", intensity: 1.7, repeat: {count: 2, step: [576, 0, 0]}}
  - {at: [0, 800, 304], radius: 300, color: "#c4c0ff", intensity: 1.25}
  - {at: [832, 1120, 304], radius: 300, color: "#c4c0ff", intensity: 1.25}
  - {at: [1328, 1120, 312], radius: 603, color: "#e0f4c0", intensity: 1.7, repeat: {count: 2, step: [480, 0, 0]}}
  - {at: [1632, 544, 112], radius: 300, color: "#e0f4c0", intensity: 1.25}
  - {at: [-1632, -880, 112], radius: 416, color: "#a8e4e0", intensity: 1.25, repeat: {count: 2, step: [0, 288, 0]}}
  - {at: [-1600, -1148, 8], radius: 420, color: "#a8e4e0", intensity: 1.7}
  - {at: [-1088, -1312, -48], radius: 300, color: "#a8e4e0", intensity: 1.25, repeat: {count: 2, step: [384, 0, 0]}}
  - {at: [-256, -1524, 80], radius: 464, color: "#a8e4e0", intensity: 1.7, repeat: {count: 2, step: [512, 360, 0]}}
  - {at: [352, -768, 112], radius: 416, color: "#a8e4e0", intensity: 1.25}
  - {at: [736, -1472, -48], radius: 300, color: "#ffc8a8", intensity: 1.25, repeat: {count: 2, step: [448, 0, 0]}}
  - {at: [1680, -1312, 56], radius: 420, color: "#ffc8a8", intensity: 1.7, repeat: {count: 2, step: [544, 0, 0]}}
  - {at: [2336, -880, 112], radius: 416, color: "#b8dc98", intensity: 1.25, repeat: {count: 2, step: [0, 288, 0]}}
  - {at: [-1024, -448, 144], radius: 420, color: "#d8ffe8", intensity: 1.7}
  - {at: [-992, 800, 336], radius: 420, color: "#c4d8ff", intensity: 1.25}
  - {at: [-2304, -1216, -16], radius: 420, color: "#c4d8ff", intensity: 1.25}
  - {at: [1024, 256, 144], radius: 420, color: "#ffc8a8", intensity: 1.7}
  - {at: [2432, 1088, 144], radius: 420, color: "#e0f4c0", intensity: 1.7}
  - {at: [1024, -944, 8], radius: 420, color: "#a8e4e0", intensity: 1.7}
  # Accents
  - {at: [-2800, 0, 220], radius: 320, color: "#4f8cff", intensity: 1.5}
  - {at: [2700, 160, 120], radius: 360, color: "#ffb040"}
  - {at: [1632, -150, 110], radius: 240, color: "#60ff90"}
  - {at: [1920, -1460, -100], radius: 320, color: "#ff9848", intensity: 0.9, repeat: {count: 2, step: [0, 300, 0]}}
  - {at: [-220, 560, 130], radius: 300, color: "#ff6448", repeat: {count: 2, step: [420, 0, 0]}}
  - {at: [0, 1400, 400], radius: 320, color: "#d0d8ff"}

entities:
  - {class: team_human_reactor, at: [-2752, 0, 56], yaw: 0}
  - {class: team_human_spawn, at: [-2720, -320, 24], yaw: 0}
  - {class: team_human_spawn, at: [-2704, 320, 24], yaw: 0}
  - {class: team_human_armoury, at: [-2432, -400, 24], yaw: 90}
  - {class: team_human_medistat, at: [-2400, 96, 24], yaw: 0}
  - {class: team_human_mgturret, at: [-2304, -128, 32], yaw: 0}
  - {class: team_human_mgturret, at: [-2272, 256, 32], yaw: 90}
  - {class: team_alien_overmind, at: [2736, 256, 64], yaw: 180}
  - {class: team_alien_spawn, at: [2768, -352, 24], yaw: 180}
  - {class: team_alien_spawn, at: [2720, 0, 56], yaw: 180}
  - {class: team_alien_acid_tube, at: [2176, 384, 24], yaw: 180}
  - {class: team_alien_acid_tube, at: [2176, -256, 24], yaw: 270}
  - {class: info_player_intermission, at: [-560, -300, 300], yaw: 30}
  # Scenery, whose models are in the assets
  - {class: Vines, at: [2878, -360, 2], yaw: 180, repeat: {count: 2, step: [0, 200, 0]}}
  - {class: Vines, at: [2854, 160, 34], yaw: 180}
  - {class: Vines, at: [2878, 370, 34], yaw: 180}
  - {class: Vines, at: [2200, 446, 2], yaw: 270, repeat: {count: 2, step: [230, 0, 0]}}
  - {class: Vines, at: [2720, 446, 34], yaw: 270}
  - {class: Vines, at: [2560, -446, 2], yaw: 90, repeat: {count: 2, step: [190, 0, 0]}}
  - {class: Vines, at: [2050, -200, 2], repeat: {count: 2, step: [0, 190, 0]}}
  - {class: Vines, at: [2298, 170, 2], yaw: 180}
  - {class: Vines, at: [2374, 210, 2]}
  - {class: Vines, at: [1918, -60, 2], yaw: 180}
  - {class: Vines, at: [2120, -1026, -158], yaw: 270}
  - {class: Vines, at: [2494, -1200, -158], yaw: 180}
  - {class: Tendrils, at: [2200, -90, 286], repeat: {count: 3, step: [260, -60, 0]}}
  - {class: Tendrils, at: [2200, 340, 286], yaw: 70, repeat: {count: 3, step: [270, -90, 0]}}
  - {class: Tendrils, at: [2336, -740, 158]}
  - {class: Tendrils, at: [1790, -140, 222]}
  - {class: Fern, at: [1472, 988, 106], repeat: [{count: 2, step: [0, 72, 0]}, {count: 2, step: [320, 0, 0]}]}
  - {class: Fern, at: [2656, 960, 98], repeat: {count: 3, step: [0, 128, 0]}}
  - {class: Fan, at: [-2878, -300, 190], repeat: {count: 2, step: [0, 600, 0]}}
  - {class: Fan, at: [-416, -510, 340], yaw: 90, repeat: {count: 4, step: [256, 0, 0]}}
  - {class: Fan, at: [-1918, 30, 130]}
  - {class: Fan, at: [-510, -1540, -20]}
  - {class: Fan, at: [510, -1200, -20], yaw: 180}
  - {class: Fan, at: [2046, 900, 280], yaw: 180, repeat: {count: 3, step: [0, 220, 0]}}
  - {class: Fan, at: [1410, -1220, -10]}
  - {class: Pipes, at: [-1152, -1406, -36], yaw: 90, repeat: {count: 3, step: [256, 0, 0]}}
  - {class: Pipes, at: [704, -1566, -36], yaw: 90, repeat: {count: 3, step: [256, 0, 0]}}
  - {class: Pipes, at: [-384, -1656, -40], yaw: 90, repeat: {count: 4, step: [256, 0, 0]}}
  - {class: Pipes, at: [1536, -1592, 40], yaw: 90, repeat: {count: 4, step: [256, 0, 0]}}
  - {class: Hoist, at: [150, 0, 382]}
  - {class: Orrery, at: [0, 1488, 354]}
