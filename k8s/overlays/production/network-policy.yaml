# The services' ports, at any address. Add `to` once you know where yours are.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-services
spec:
  podSelector: {}
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 7233 }, { port: 6379 }, { port: 4222 }, { port: 8443 }]
