# yaml-language-server: $schema=../../../cmd/chitin/chitin.schema.json
package: game

components:
  Bag: {state: {rocks: {type: int, replicate: owner}}}
  Skill: {state: {level: int}}
entities:
  Miner: {components: [Bag, Skill]}
resources:
  Mine: {state: {depth: {type: int, replicate: all}}}
commands:
  Dig: {reply: [], limit: {count: 5, per: 1s}}
