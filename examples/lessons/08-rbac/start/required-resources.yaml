apiVersion: hr.example.org/v1
kind: Team
metadata:
  name: payments
spec:
  email: payments@example.org
