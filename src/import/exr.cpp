/* EXR, through OpenEXR's C++ interface, which alone has every compression: the first part of the
 * file. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

#include "import/codecs.h"

namespace {

class memory_stream : public Imf::IStream {
    const char *data;
    uint64_t size, at = 0;

  public:
    memory_stream(const void *bytes, size_t count)
        : Imf::IStream(""), data(static_cast<const char *>(bytes)), size(count) {
    }

    bool read(char out[], int count) override {
        if (at > size || static_cast<uint64_t>(count) > size - at)
            throw std::runtime_error("the file ends early");
        std::memcpy(out, data + at, static_cast<size_t>(count));
        at += static_cast<uint64_t>(count);
        return at < size;
    }
    uint64_t tellg() override {
        return at;
    }
    void seekg(uint64_t place) override {
        at = place;
    }
};

/* The colours of the first layer that has all three, or else its luminance, or else its only
 * channel. */
std::vector<std::string> choose_channels(const Imf::ChannelList &all) {
    std::vector<std::string> layers = {""};
    for (auto at = all.begin(); at != all.end(); ++at) {
        const std::string name = at.name();
        layers.push_back(name.substr(0, name.rfind('.') + 1));
    }
    for (const std::string &layer : layers) {
        std::vector<std::string> names = {layer + "R", layer + "G", layer + "B"};
        if (!all.findChannel(names[0]) || !all.findChannel(names[1]) || !all.findChannel(names[2]))
            names = {all.findChannel(layer + "Y") ? layer + "Y" : layer + "R"};
        if (!all.findChannel(names[0]))
            continue;
        if (all.findChannel(layer + "A"))
            names.push_back(layer + "A");
        return names;
    }
    if (all.begin() == all.end())
        throw std::runtime_error("it has no channels");
    return {all.begin().name()};
}

bool read_image(memory_stream &stream, sward_size_check *check, sward_raster *raster,
                sward_error *error) {
    Imf::Header::setMaxImageSize(SWARD_IMAGE_MAX_SIDE, SWARD_IMAGE_MAX_SIDE);
    Imf::Header::setMaxTileSize(SWARD_IMAGE_MAX_SIDE / 8, SWARD_IMAGE_MAX_SIDE / 8);
    Imf::InputFile file(stream, 0);
    const auto window = file.header().dataWindow();
    const int64_t width = int64_t{window.max.x} - window.min.x + 1;
    const int64_t height = int64_t{window.max.y} - window.min.y + 1;
    if (!check(width, height, error))
        return false;
    if (!file.isComplete())
        throw std::runtime_error("the file ends early");
    const std::vector<std::string> names = choose_channels(file.header().channels());
    raster->width = static_cast<int32_t>(width);
    raster->height = static_cast<int32_t>(height);
    raster->channels = static_cast<int32_t>(names.size());
    raster->type = SWARD_FLOATS;
    raster->is_premultiplied = true;
    if (!sward_raster_allocate(raster, error))
        return false;
    Imf::FrameBuffer frame;
    const size_t pixel = names.size() * sizeof(float);
    for (size_t i = 0; i < names.size(); i++)
        frame.insert(names[i],
                     Imf::Slice::Make(Imf::FLOAT, static_cast<float *>(raster->samples) + i, window,
                                      pixel, pixel * static_cast<size_t>(width)));
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    return true;
}

} // namespace

bool exr_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
              sward_error *error) {
    memory_stream stream(data, size);
    try {
        return read_image(stream, check, raster, error);
    } catch (const std::bad_alloc &) {
        return SWARD_FAIL_MEMORY(error);
    } catch (const std::exception &why) {
        const char *cause = std::strstr(why.what(), "\". "); /* after the name, which is empty */
        return SWARD_FAIL_AT_BYTE(error, std::min<uint64_t>(stream.tellg(), size),
                                  "cannot decode the OpenEXR data: %s",
                                  cause ? cause + 3 : why.what());
    }
}
