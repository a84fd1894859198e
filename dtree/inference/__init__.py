"""Judging what undeclared columns are. A declared ARFF column never comes here."""
