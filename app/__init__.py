"""The site. docs/architecture.md says what each folder holds."""
