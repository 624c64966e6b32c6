#include "anfe/base/file_kind.hpp"

#include <algorithm>

namespace anfe {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view video = "a video; save its frames as pictures first";
constexpr std::string_view archive = "an archive; unpack it first";
constexpr std::string_view sound = "a sound recording";
constexpr std::string_view spreadsheet = "a spreadsheet or an office document; save a table as 'CSV UTF-8'";
constexpr std::string_view arrays =
    "a NumPy file; for vectors, give a folder that holds NAME.npy and index.csv";

struct Signature {
  std::size_t offset;
  std::string_view mark;
  std::string_view kind;
};

/// The first that fits counts. Offset 30 is the name of a ZIP file's first member.
constexpr Signature signatures[] = {
    {4, "ftypcrx ", "a camera's raw file; export it as JPEG first"},
    {4, "ftypM4A ", sound},
    {4, "ftyp", video},
    {0, "\0\0\0\x08wide"sv, video},
    {8, "AVI LIST", video},
    {0, "\x1A\x45\xDF\xA3", video},  // Matroska and WebM
    {0, "\0\0\x01\xBA"sv, video},    // MPEG
    {0, "\x30\x26\xB2\x75", video},  // WMV
    {0, "FLV\x01", video},
    {8, "WAVEfmt ", sound},
    {0, "\x93NUMPY", arrays},
    {30, "[Content_Types].xml", spreadsheet},
    {30, "docProps/", spreadsheet},
    {30, "_rels/", spreadsheet},
    {30, "xl/", spreadsheet},
    {30, "mimetypeapplication/vnd.oasis", spreadsheet},
    {0, "\xD0\xCF\x11\xE0", spreadsheet},
    {0, "PK\x03\x04", archive},
    {0, "PK\x05\x06", archive},
    {0, "\x1F\x8B", archive},  // gzip
    {4, "1AY&SY", archive},    // bzip2
    {0, "\xFD\x37zXZ", archive},
    {0, "\x28\xB5\x2F\xFD", archive},  // Zstandard
    {0, "7z\xBC\xAF", archive},
    {0, "Rar!\x1A", archive},
    {257, "ustar\0"sv, archive},
    {257, "ustar  \0"sv, archive},
    {0, "%PDF-", "a PDF document"},
    {0, "PAR1\x15", "a Parquet table; export it as CSV, and its pictures as files"},
    {0, "\x89HDF", "an HDF5 file"},
    {0, "SQLite format 3", "an SQLite database"},
};

bool has_at(std::string_view bytes, std::size_t offset, std::string_view mark) {
  return offset < bytes.size() && bytes.substr(offset).starts_with(mark);
}

bool is_npz(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") && bytes.substr(0, 100).find(".npy") != std::string_view::npos;
}

}  // namespace

bool is_heif(std::string_view bytes) {
  if (!has_at(bytes, 4, "ftyp")) return false;
  // The first box lists the brands that the file conforms to. Its length fits in its fourth byte.
  const std::string_view box = bytes.substr(0, static_cast<unsigned char>(bytes[3]));
  constexpr std::string_view brands[] = {"mif1", "mif2", "mif3", "msf1", "heic", "heix", "avif", "avis"};
  return std::ranges::any_of(
      brands, [&](std::string_view brand) { return box.find(brand) != std::string_view::npos; });
}

std::string_view foreign_kind(std::string_view bytes) {
  if (is_heif(bytes)) return "";
  if (is_npz(bytes)) return arrays;
  for (const auto& [offset, mark, kind] : signatures) {
    if (has_at(bytes, offset, mark)) return kind;
  }
  return "";
}

}  // namespace anfe
