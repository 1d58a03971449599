"""The question about what a spectrum file leaves open."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from instruments.readings import Kind, Unit
from workbench.ui.widgets.layout import row


class QuantityChoice(QWidget):
    """A unit and a kind to choose. Neither has a default, since a guess would go unnoticed."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        units = {
            Unit.UNKNOWN: self.tr("Choose the unit"),
            Unit.WAVENUMBER: self.tr("Wavenumber (cm⁻¹)"),
            Unit.NM: self.tr("Wavelength (nm)"),
        }
        kinds = {
            Kind.UNKNOWN: self.tr("Choose the kind"),
            Kind.ABSORBANCE: self.tr("Absorbance"),
            Kind.REFLECTANCE: self.tr("Reflectance (0 to 1)"),
            Kind.REFLECTANCE_PERCENT: self.tr("Reflectance (%)"),
            Kind.TRANSMITTANCE: self.tr("Transmittance (0 to 1)"),
            Kind.TRANSMITTANCE_PERCENT: self.tr("Transmittance (%)"),
            Kind.KUBELKA_MUNK: "Kubelka-Munk",
        }
        self.units, self.kinds = QComboBox(), QComboBox()
        for box, choices in ((self.units, units), (self.kinds, kinds)):
            for value, words in choices.items():
                box.addItem(words, str(value))
            box.setAccessibleName(box.itemText(0))
            box.setMinimumWidth(100)
            box.currentIndexChanged.connect(self.changed)
        self.setLayout(row((self.units, 1), (self.kinds, 1)))

    @property
    def unit(self) -> Unit:
        return Unit(self.units.currentData())

    @property
    def kind(self) -> Kind:
        return Kind(self.kinds.currentData())

    @property
    def answered(self) -> bool:
        return all(box.isHidden() or box.currentIndex() for box in (self.units, self.kinds))

    @property
    def words(self) -> str:
        return ", ".join(b.currentText() for b in (self.units, self.kinds) if b.currentIndex())

    def ask(self, *, unit: bool, kind: bool) -> None:
        self.units.setVisible(unit)
        self.kinds.setVisible(kind)

    def forget(self) -> None:
        self.units.setCurrentIndex(0)
        self.kinds.setCurrentIndex(0)
