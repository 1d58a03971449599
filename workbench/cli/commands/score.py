"""`leafbench score`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.bench.scales import with_scale
from workbench.bench.train.evaluation import score_model
from workbench.cli import comparison, numbers
from workbench.cli.data_options import DATA_HELP, add_data_options, add_scale_option, load_dataset
from workbench.cli.model_options import add_model_argument, model_of
from workbench.cli.output import Output
from workbench.cli.table_options import add_predictions_option, check_table, save_predictions
from workbench.cli.training_report import evaluation_json, show_report
from workbench.models.numeric_model import NumericModel


def configure(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    add_predictions_option(parser)
    parser.add_argument(
        "--against",
        type=Path,
        action="append",
        default=[],
        metavar="MODEL",
        help="score this model too, on the same samples, and compare; repeatable",
    )
    add_data_options(parser)
    add_scale_option(parser)


def run(arguments: Namespace, output: Output) -> None:
    check_table(arguments, arguments.data)
    if arguments.against:
        comparison.run(arguments, output)
        return
    model = model_of(arguments)
    if isinstance(model, NumericModel):
        numbers.score(model, arguments, output)
        return
    dataset = load_dataset(arguments.data, arguments, model.card.best_recipe, output)
    dataset = with_scale(dataset, arguments.scale, model.card.classes)
    evaluation = score_model(model, dataset, output.progress)
    output.fail(*evaluation.left_out)
    show_report(evaluation_json(evaluation), output)
    save_predictions(evaluation, arguments, output)
