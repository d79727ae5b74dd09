#pragma once

#include "renderer_proc/dom/collections.h"
#include "renderer_proc/forms/select.h"

namespace forms {

// select.options.
class OptionsCollection : public dom::HtmlCollection {
 public:
  static const script::Interface<OptionsCollection> kInterface;
  explicit OptionsCollection(Select& select) : select_(select), options_(select.LiveOptions()) {}

  size_t Length() override { return options_.Length(); }
  dom::Element* Item(size_t index) override { return options_.Item(index); }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(select_, options_); }

 private:
  Select& select_;
  dom::HtmlCollection& options_;
};

// select.selectedOptions.
class SelectedOptions : public dom::HtmlCollection {
 public:
  explicit SelectedOptions(Select& select) : select_(select) {}

  size_t Length() override { return Find().size(); }
  dom::Element* Item(size_t index) override;

  void Trace(script::Tracer& tracer) const override { tracer.Visit(select_); }

 private:
  std::vector<Option*> Find() const;

  Select& select_;
};

}  // namespace forms
