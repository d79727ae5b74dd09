#pragma once

#include <fstream>
#include <functional>
#include <string>

// The user's files. Each function throws BadInput that names the file and what is wrong with it.
namespace cli {

std::ifstream OpenInput(const std::string& path);
std::string ReadInput(const std::string& path);

// Finds out before the run whether WriteOutput can work after it. Changes no file.
void CheckWritable(const std::string& path);
void WriteOutput(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace cli
