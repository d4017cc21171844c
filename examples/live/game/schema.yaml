# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
package: game

components:
  Bag:
    state:
      gems: {type: int, replicate: owner}
      ore: {type: int, replicate: owner, was: rocks}
  Skill: {state: {experience: {type: int, replicate: owner}}}
entities:
  Miner: {components: [Bag, Skill]}
resources:
  Mine: {state: {depth: {type: int, replicate: all}}}
commands:
  Dig: {reply: [], limit: {count: 5, per: 1s}}
