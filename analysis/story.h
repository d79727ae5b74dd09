#pragma once

#include <optional>
#include <vector>

#include "analysis/causes.h"
#include "analysis/frame_stages.h"
#include "analysis/page_timing.h"
#include "analysis/sheet.h"
#include "analysis/task_list.h"

// The parts of --explain.
namespace analysis {

// All that an explanation draws on.
struct Story {
  const Timeline& timeline;
  const Causes& causes;
  const TaskList& tasks;
  const PageTiming& page;
  const FrameStages& stages;
  const Sheet& sheet;
};

// Why the task ran when it did: who asked for it, who queued it, and what it waited behind.
void TellCause(const Story& story, const Event& task, std::vector<Row>& rows);

// What the task did: its JS and GUI work, its microtasks, its console lines, what it queued.
void TellParts(const Story& story, const Event& task, std::vector<Row>& rows);

// Adds nothing for a mark that a lecture can do without.
void TellMark(const Story& story, const Event& mark, int indent, std::vector<Row>& rows);

// A console line in brief, with the task and the callback or microtask that printed it.
Row RecapLine(const Story& story, const Event& line);

// Sums up events that only repeat what has been told.
void TellFolded(const Story& story, std::span<const Event* const> events, int indent,
                std::vector<Row>& rows);

}  // namespace analysis
