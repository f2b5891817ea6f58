#include "scenes/model/asset.h"

model_asset *asset_create(void) {
    model_asset *asset = sward_alloc(1, sizeof *asset);
    return asset ? asset_hold(asset) : NULL;
}

model_asset *asset_hold(model_asset *asset) {
    asset->holders++;
    return asset;
}

void asset_release(model_asset *asset) {
    if (!asset || --asset->holders)
        return;
    for (size_t i = 0; i < asset->pngs.count; i++)
        sward_buffer_destroy(&asset->pngs.items[i].png);
    sward_free(asset->pngs.items);
    sward_free(asset->unshared.items);
    sward_free((void *)asset->retired.items);
    sward_gltf_original_destroy(asset->original);
    sward_model_destroy(&asset->model);
    sward_free(asset);
}

bool asset_unshare_image(model_asset *asset, uint32_t image) {
    bool is_shared = asset->readers > 0;
    for (size_t i = 0; i < asset->unshared.count; i++)
        is_shared &= asset->unshared.items[i] != image;
    if (!is_shared)
        return true;
    sward_image *pixels = &asset->model.images.items[image].pixels;
    uint8_t *copy = SWARD_RESERVE(asset->unshared, asset->unshared.count + 1) &&
                            SWARD_RESERVE(asset->retired, asset->retired.count + 1)
                        ? sward_alloc_copy(pixels->pixels, sward_image_bytes(pixels), 1)
                        : NULL;
    if (!copy)
        return false;
    asset->unshared.items[asset->unshared.count++] = image;
    asset->retired.items[asset->retired.count++] = pixels->pixels;
    pixels->pixels = copy;
    return true;
}

bool model_share_begin(model_share *share, model_asset *asset) {
    const sward_model *model = &asset->model;
    *share = (model_share){asset_hold(asset), *model};
    asset->readers++;
    asset->unshared.count = 0;
    share->model.images.items =
        sward_alloc_copy(model->images.items, model->images.count, sizeof *model->images.items);
    return share->model.images.items != NULL;
}

void model_share_end(model_share *share) {
    model_asset *asset = share->asset;
    if (!asset)
        return;
    sward_free(share->model.images.items);
    asset->readers--;
    while (!asset->readers && asset->retired.count)
        sward_free(asset->retired.items[--asset->retired.count]);
    asset_release(asset);
    *share = (model_share){0};
}
