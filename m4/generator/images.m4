# Groups the selected variants into images. An image is what one run of nvcc makes: one variant, or
# under BATCH several.

m4_define(`_dc_gather_images',
`m4_define(`_dc_batch_size', m4_ifelse(_dc_chosen_batch_size, `',
  `_dc_share_out(_dc_count(`variant'))', `_dc_chosen_batch_size'))m4_dnl
_dc_each_kernel(`_dc_join_image(
  _dc_if_set(`batched', `_dc_batch_name', `_dc_stem'))')')

# _dc_share_out(COUNT): a batch size that gives each core the same number of batches. Below 16,
# nvcc's start-up would outweigh the work; above 64, adding one variant would recompile too many.
m4_define(`_dc_share_out',
`_dc_at_least(`16', m4_eval(($1 - 1) / ((($1 - 1) / (64 * _dc_cores) + 1) * _dc_cores) + 1))')

# A batch is a fixed span of ids, so that selecting a variant leaves the other batches as they are.
# Its variants have the same options and source, since one source's macros could affect another.
m4_define(`_dc_batch_name',
``dc_batch'm4_eval((_dc_variant - 1) / _dc_batch_size + 1)_dc_of(`variant', `options')')

# _dc_join_image(NAME): put the current variant in that image, which may be new. lenient.sh
# can leave it out of a batch.
m4_define(`_dc_join_image',
`_dc_put(`variant', `image', `$1')_dc_if_set(`image named:$1',
  `m4_define(`_dc_image', _dc_get(`image named:$1'))',
  `_dc_add(`image', `name', `$1')_dc_set(`image named:$1', _dc_image)m4_dnl
_dc_put(`image', `arch', _dc_min_arch, `only', _dc_of(`variant', `only'),
  `nvcc', _dc_of(`variant', `nvcc'))')m4_dnl
_dc_if_set(`batched', `_dc_put(`image', `units',
  _dc_of(`image', `units')`#ifndef DC_WITHOUT_'m4_translit(_dc_of(`variant', `name'), `+', `_')`
#include "'_dc_stem`.unit.c" /* '_dc_of(`variant', `name')` */
#endif
')')')
