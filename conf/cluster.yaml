# A night on a Spark standalone cluster, with the logs and the warehouse on S3. See docs/cluster.md.
#   losswatch nightly --config conf/cluster.yaml
#   spark-submit --master spark://spark.example.org:7077 jobs/nightly.py --config conf/cluster.yaml
sources:
  - s3://example-bucket/experiments
warehouse: s3://example-bucket/warehouse
report: s3://example-bucket/reports/{date}.html

master: spark://spark.example.org:7077
spark:
  # The executors' Python: the driver's version, with losswatch's dependencies. The driver sends losswatch itself.
  spark.pyspark.python: /opt/losswatch/.venv/bin/python
  spark.cores.max: 16
  # Rows never enter the JVM, so it can be small.
  spark.executor.memory: 512m
