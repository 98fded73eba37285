#   tourmart gate gate.yaml --out gate.html       passes
#   tourmart gate gate.yaml --candidate rushed    is blocked
formatVersion: 1
plan: plan.yaml
live: live
candidate: candidate
suites: [travel, cases.yaml]
