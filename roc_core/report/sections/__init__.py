"""A section for each feature. The writers and the page loop over `SECTIONS`, in this order."""

from roc_core.report.sections.auc import AucSection
from roc_core.report.sections.auc_differences import AucDifferencesSection
from roc_core.report.sections.band import BandSection
from roc_core.report.sections.base import Section
from roc_core.report.sections.binormal import BinormalSection
from roc_core.report.sections.cutoff import CutoffSection
from roc_core.report.sections.design import DesignSection
from roc_core.report.sections.folds import FoldsSection
from roc_core.report.sections.follow_up import FollowUpSection
from roc_core.report.sections.forest import ForestSection
from roc_core.report.sections.gains import GainsSection
from roc_core.report.sections.grey_zone import GreyZoneSection
from roc_core.report.sections.groups import GroupsSection
from roc_core.report.sections.intervals import IntervalsSection
from roc_core.report.sections.journal import JournalSection
from roc_core.report.sections.margin import MarginSection
from roc_core.report.sections.models import ModelsSection
from roc_core.report.sections.multiclass import MulticlassSection
from roc_core.report.sections.out_of_bag import OutOfBagSection
from roc_core.report.sections.paired_tests import PairedTestsSection
from roc_core.report.sections.partial_auc import PartialAucSection
from roc_core.report.sections.precision import PrecisionSection
from roc_core.report.sections.preparation import PreparationSection
from roc_core.report.sections.small_samples import SmallSamplesSection
from roc_core.report.sections.study import StudySection
from roc_core.report.sections.validation import ValidationSection

SECTIONS: tuple[Section, ...] = (
    AucSection(),
    ModelsSection(),
    PreparationSection(),
    StudySection(),
    DesignSection(),
    FollowUpSection(),
    BinormalSection(),
    PartialAucSection(),
    CutoffSection(),
    OutOfBagSection(),
    GreyZoneSection(),
    BandSection(),
    IntervalsSection(),
    JournalSection(),
    PrecisionSection(),
    GainsSection(),
    FoldsSection(),
    MulticlassSection(),
    ForestSection(),
    PairedTestsSection(),
    GroupsSection(),
    AucDifferencesSection(),
    MarginSection(),
    ValidationSection(),
    SmallSamplesSection(),
)
