# losswatch nightly --config conf/nightly.yaml
# As it stands, this reads the examples. Paths start from this file's folder. docs/nightly.md lists every key.
sources:
  - ../examples
exclude:
  - "*.tmp"
  - wandb
warehouse: ../warehouse

# Leave this out to read in the process itself, with no Java.
master: local[*]

dashboard_url: http://localhost:8501

# Secrets stay in the environment: the config names only their variables.
# alerts:
#   severity: warning
#   webhooks:
#     - url_env: LOSSWATCH_SLACK_URL
#       format: slack
#   email:
#     host: smtp.example.org
#     from: losswatch@example.org
#     to: [mt-team@example.org]
#     username_env: LOSSWATCH_SMTP_USER
#     password_env: LOSSWATCH_SMTP_PASSWORD
