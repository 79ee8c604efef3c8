/* global describe, it, xit, beforeEach, expect, expectAsync, jasmine, spyOn */
describe("cart", () => {
  beforeEach(function () {
    this.cart = { total: () => 3 };
  });
  it("spies", function () {
    spyOn(this.cart, "total").and.returnValue(4);
    expect(this.cart.total("a")).toBe(4);
    expect(this.cart.total).toHaveBeenCalledWith(jasmine.any(String));
  });
  it("awaits", () => expectAsync(Promise.reject(new Error("no"))).toBeRejectedWithError("no"));
  it("has a clock", () => {
    const tick = jasmine.createSpy();
    jasmine.clock().withMock(() => {
      setTimeout(tick, 100);
      jasmine.clock().tick(100);
    });
    expect(tick).toHaveBeenCalledTimes(1);
  });
  xit("is pending", () => {});
  it("differs", () => expect({ total: 1 }).toEqual({ total: 2 }));
  it("throws later", () => Promise.resolve().then(() => null.total));
});
