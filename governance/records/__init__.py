"""The YAML records: their schemas, loading and editing."""
