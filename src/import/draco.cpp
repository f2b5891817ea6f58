/* KHR_draco_mesh_compression, through Draco. */
#include <draco/compression/decode.h>

#include <stdexcept>
#include <vector>

#include "import/codecs.h"

namespace {

template <typename T> void take(const draco::Mesh &mesh, uint64_t &most, sward_draco_array &array) {
    const bool is_indices = array.id == UINT32_MAX;
    const draco::PointAttribute *from =
        is_indices ? nullptr : mesh.GetAttributeByUniqueId(array.id);
    const uint64_t count =
        is_indices ? uint64_t{3} * mesh.num_faces() : uint64_t{array.width} * mesh.num_points();
    if (!is_indices && !from)
        throw std::runtime_error("it lacks an attribute that the file names");
    if (count * sizeof(T) > most)
        throw std::runtime_error("it needs too much memory for a file this small");
    most -= count * sizeof(T);

    std::vector<T> values(count);
    for (uint32_t i = 0; is_indices && i < count; i++)
        values[i] = static_cast<T>(mesh.face(draco::FaceIndex(i / 3))[i % 3].value());
    for (uint32_t i = 0; from && i < mesh.num_points(); i++) {
        const draco::AttributeValueIndex at = from->mapped_index(draco::PointIndex(i));
        if (at.value() >= from->size() || !from->ConvertValue(at, static_cast<int8_t>(array.width),
                                                              &values[size_t{i} * array.width]))
            throw std::runtime_error("an attribute does not fit its accessor");
    }
    sward_buffer_add(&array.values, values.data(), count * sizeof(T));
    if (array.values.failed)
        throw std::bad_alloc();
}

void take_as_its_type(const draco::Mesh &mesh, uint64_t &most, sward_draco_array &array) {
    switch (array.type) {
    case SWARD_GLTF_BYTE:
        return take<int8_t>(mesh, most, array);
    case SWARD_GLTF_UNSIGNED_BYTE:
        return take<uint8_t>(mesh, most, array);
    case SWARD_GLTF_SHORT:
        return take<int16_t>(mesh, most, array);
    case SWARD_GLTF_UNSIGNED_SHORT:
        return take<uint16_t>(mesh, most, array);
    case SWARD_GLTF_UNSIGNED_INT:
        return take<uint32_t>(mesh, most, array);
    default:
        return take<float>(mesh, most, array);
    }
}

} // namespace

bool draco_read(const void *data, size_t size, uint64_t most, sward_draco_array *arrays,
                size_t count, sward_error *error) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(data), size);
        const auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!mesh.ok())
            throw std::runtime_error(mesh.status().error_msg());
        for (size_t i = 0; i < count; i++)
            take_as_its_type(*mesh.value(), most, arrays[i]);
        return true;
    } catch (const std::bad_alloc &) {
        return SWARD_FAIL_MEMORY(error);
    } catch (const std::exception &why) {
        return SWARD_FAIL(error, "cannot decode the Draco data: %s", why.what());
    }
}
