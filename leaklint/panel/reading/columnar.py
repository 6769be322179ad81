"""Opens Parquet and Feather files as one Arrow dataset."""

import pandas.core.arrays.arrow.extension_types  # noqa: F401  (lets Arrow restore Period columns)
import pyarrow as pa
import pyarrow.dataset as ds

from leaklint.errors import InputError
from leaklint.panel.reading.locating import Files


def open_dataset(files: Files) -> ds.Dataset:
    """Folders named `column=value` become columns."""
    where = {
        "format": files.format,
        "filesystem": files.filesystem,
        "partitioning": "hive",
        "partition_base_dir": files.root,
    }
    try:
        dataset = ds.dataset(files.paths, **where)
        schemas = [part.physical_schema for part in dataset.get_fragments()]
        dataset.schema.empty_table().to_pandas()  # pandas keeps notes of its own in the file
    except (ValueError, KeyError, TypeError, SyntaxError) as error:
        if "duplicate field" in str(error):
            raise InputError("two of its columns have the same name") from None
        raise InputError(f"it is cut short, damaged or not {files.format.title()}") from None
    if len(schemas) == 1:
        return dataset
    # Arrow would take the first file's word for it, and drop columns that later files add.
    schema = pa.unify_schemas([dataset.schema, *schemas], promote_options="permissive")
    return ds.dataset(files.paths, schema=schema, **where)
