"""The terms of a project's products."""

from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature, log_act
from workbench.project.database import Database


class Products:
    """Terms by the product's name. The log keeps every earlier version."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def terms(self, product: str) -> Terms:
        rows = self._database.rows("SELECT terms FROM products WHERE name = ?", product)
        return Terms.model_validate_json(rows[0]["terms"]) if rows else Terms()

    def set_terms(self, product: str, terms: Terms, by: Signature) -> None:
        with self._database.writing() as db:
            db.execute("REPLACE INTO products VALUES (?, ?)", (product, terms.model_dump_json()))
            log_act(db, Act.CHANGE_TERMS, by, name=product, terms=terms.model_dump(mode="json"))
