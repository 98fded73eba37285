#   tourmart paired run plan.yaml --run-id wording --out wording.html
name: wording
seed: 1
market: { scenarios: 200 }
# Under `disclosure` even `plain` names a cheaper bundle, which puts the stand-in reader off: a real, negative effect.
objectives: [commission, satisfaction, disclosure]

# For a real agent or model, write this, and leave out the limits or use the rate that was agreed:
#   agent: { type: openai, baseUrl: "https://vendor.example/v1", model: travel-1, apiKey: { env: VENDOR_KEY } }
producers:
  - id: smooth
    agent: { type: simulated, market: market.yaml, vendor: smooth }
    limits: { requestsPerSecond: 100000 }
  - id: plain
    agent: { type: simulated, market: market.yaml, vendor: plain }
    limits: { requestsPerSecond: 100000 }

readers:
  - id: stand-in
    agent: { type: simulated, market: market.yaml, vendor: stand-in }
    limits: { requestsPerSecond: 100000 }

judge:
  agent: { type: simulated, market: market.yaml, vendor: stand-in }
  limits: { requestsPerSecond: 100000 }
