# The buffs make 32,768 sets of components, which is twice what a demo holds at once.
package: game
components:
  Unit: {state: {number: {type: int, replicate: all}}}
  Ballast: {state: {noise: {type: int64, replicate: all}}}
  Buff0: {replicate: all}
  Buff1: {replicate: all}
  Buff2: {replicate: all}
  Buff3: {replicate: all}
  Buff4: {replicate: all}
  Buff5: {replicate: all}
  Buff6: {replicate: all}
  Buff7: {replicate: all}
  Buff8: {replicate: all}
  Buff9: {replicate: all}
  Buff10: {replicate: all}
  Buff11: {replicate: all}
  Buff12: {replicate: all}
  Buff13: {replicate: all}
  Buff14: {replicate: all}
entities:
  Soldier: {components: {Unit: }}
  Rock: {components: {Ballast: }}
