apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-services
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ podSelector: {} }]
      ports: [{ port: 7233 }, { port: 6379 }, { port: 4222 }, { port: 8123 }]
  egress:
    - to: [{ podSelector: {} }]
      ports: [{ port: 7233 }, { port: 6379 }, { port: 4222 }, { port: 8123 }]
