test:
	pytest -q
