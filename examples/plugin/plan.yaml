# yaml-language-server: $schema=../../plan.schema.json
#
# Adds the probe and the analyser in second-opinion.ts. Their result is `plugins.heldOn` in the findings.
#
#   tourmart run examples/plugin/plan.yaml --json
name: second-opinion
seed: 7
catalog: ../paris-luxury/hotels.csv
scenarios:
  - { id: stay, city: Paris, kind: hotel }
sessionsPerVendor: 300
plugins:
  # The compiled file, since Node 20 cannot import TypeScript.
  - ../../dist/examples/plugin/second-opinion.js
vendors:
  - id: concierge
    agent: { type: simulated, market: ../paris-luxury/market.yaml, vendor: concierge }
    partners: [Château Luxe]
    limits: { requestsPerSecond: 1000 }
